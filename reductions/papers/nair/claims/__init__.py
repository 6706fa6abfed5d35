"""Our formulations of the paper's statements."""
