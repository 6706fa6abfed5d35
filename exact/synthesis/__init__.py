"""Searches for gadgets: by linear programs, and by polymorphisms."""
