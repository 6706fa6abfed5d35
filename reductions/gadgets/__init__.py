"""Gadgets with ports, and the local reductions that are stamped out of them."""
