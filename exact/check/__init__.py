"""The certificate checker. It shares the model with the solvers, and nothing else."""
