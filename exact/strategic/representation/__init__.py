"""Strategic representation: the users of Nair et al. and their learners."""
