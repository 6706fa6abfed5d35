"""Test cases for each shape: small, structured, random, mutated and shrunk."""
