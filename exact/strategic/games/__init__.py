"""Finite games: shattering, metrics and mixtures of classifiers."""
