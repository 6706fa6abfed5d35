"""Coloring → Clique Cover, after Karp (1972)."""

from reductions.core.reduction import built_in, unchanged
from reductions.problems.graphs.clique_cover import CliqueCover
from reductions.problems.graphs.coloring import Coloring
from reductions.shapes.graphs import complement


@built_in(Coloring, CliqueCover, lambda n: {"n": n, "m": n * n})
def coloring_to_clique_cover(source: Coloring) -> CliqueCover:
    """The complement graph."""
    return CliqueCover(complement(source.graph), source.k)


coloring_to_clique_cover.forward(unchanged)


coloring_to_clique_cover.backward(unchanged)
