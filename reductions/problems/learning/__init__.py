"""Problems from learning theory."""
