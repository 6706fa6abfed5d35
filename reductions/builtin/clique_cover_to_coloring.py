"""Clique Cover → Coloring, after Karp (1972)."""

from reductions.core.reduction import built_in, unchanged
from reductions.problems.graphs.clique_cover import CliqueCover
from reductions.problems.graphs.coloring import Coloring
from reductions.shapes.graphs import complement


@built_in(CliqueCover, Coloring, lambda n: {"n": n, "m": n * n, "colours": n})
def clique_cover_to_coloring(source: CliqueCover) -> Coloring:
    """The complement graph."""
    return Coloring(complement(source.graph), source.k)


clique_cover_to_coloring.forward(unchanged)


clique_cover_to_coloring.backward(unchanged)
