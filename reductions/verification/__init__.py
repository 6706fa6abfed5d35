"""`verify`: find what the targets name, and run each."""
