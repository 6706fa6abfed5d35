"""Problems on systems of sets."""
