"""Proofs for every size, and symbolic runs for every magnitude."""
