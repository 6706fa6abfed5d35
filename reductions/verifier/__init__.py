"""The search for counterexamples, and proofs by machine."""
