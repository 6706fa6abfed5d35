"""Solvers for strategic classification, finite games and strategic representation."""
