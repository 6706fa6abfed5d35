"""`generate`: instances from a family's name and options, or from a manifest."""
