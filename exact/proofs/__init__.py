"""Certificates, and the encodings that they refer to."""
