"""Strategic empirical risk minimisation (SERM) for linear classifiers."""
