"""Subcubic Vertex Cover → Vertex Cover, of which it is a special case."""

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.graphs.subcubic_vertex_cover import SubcubicVertexCover
from reductions.problems.graphs.vertex_cover import VertexCover

same = local_reduction(
    SubcubicVertexCover, VertexCover, k=lambda k: k, name="subcubic-vertex-cover-to-vertex-cover"
)


@same.constraint
def _(g: Recorder, u: Node, v: Node) -> None:
    """The same graph."""
    g.edge(u, v)
