"""Vertex Cover → Independent Set, after Garey and Johnson (1979)."""

from reductions.core.reduction import bound, built_in
from reductions.problems.graphs.independent_set import IndependentSet
from reductions.problems.graphs.vertex_cover import VertexCover


@built_in(VertexCover, IndependentSet, lambda n, m: {"n": n, "m": m})
def vertex_cover_to_independent_set(source: VertexCover) -> IndependentSet:
    """The nodes outside a cover are independent."""
    return IndependentSet(source.graph, max(len(source.graph) - bound(source), 0))


vertex_cover_to_independent_set.forward(lambda source, chosen: set(source.graph) - set(chosen))
vertex_cover_to_independent_set.backward(lambda source, chosen: set(source.graph) - set(chosen))
