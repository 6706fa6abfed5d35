"""Exact decision procedures and their checker. Nothing here knows any gadget."""
