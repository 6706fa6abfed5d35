"""Problems on numbers."""
