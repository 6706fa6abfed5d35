"""One folder for each paper: its generators, claims and pictures."""
