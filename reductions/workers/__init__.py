"""The one way to run work apart from the caller: in watched processes, here or on a cluster."""
