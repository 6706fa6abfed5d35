"""Us and the peers, side by side. docs/benchmarks.md has the method and the figures."""
