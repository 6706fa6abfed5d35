"""Packing, sequencing and scheduling."""
