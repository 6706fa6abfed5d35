"""Problems, the questions asked of them, reductions, and the processes that run them."""
