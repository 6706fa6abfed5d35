"""The kinds of field that an instance has: their validation, measures and JSON."""
