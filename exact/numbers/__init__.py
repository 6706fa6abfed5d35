"""Exact numbers, vectors and matrices, and their notation."""
