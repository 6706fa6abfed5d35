"""How many small faults the verifier finds: python -m benchmarks.mutants."""
