"""Seeded instances with a known answer, and disguises for them."""
