"""Independent Set → Vertex Cover, after Garey and Johnson (1979)."""

from reductions.core.reduction import bound, built_in
from reductions.problems.graphs.independent_set import IndependentSet
from reductions.problems.graphs.vertex_cover import VertexCover
from reductions.shapes.graphs import build


@built_in(IndependentSet, VertexCover, lambda n, m: {"n": n + 2, "m": m + 1})
def independent_set_to_vertex_cover(source: IndependentSet) -> VertexCover:
    """The nodes outside an independent set cover the edges."""
    if bound(source) > len(source.graph):
        return VertexCover(build((), [(0, 1)]), 0)
    return VertexCover(source.graph, len(source.graph) - bound(source))


independent_set_to_vertex_cover.forward(lambda source, chosen: set(source.graph) - set(chosen))
independent_set_to_vertex_cover.backward(lambda source, chosen: set(source.graph) - set(chosen))
