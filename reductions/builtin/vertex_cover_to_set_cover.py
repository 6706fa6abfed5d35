"""Vertex Cover → Set Cover, after Karp (1972)."""

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.graphs.vertex_cover import VertexCover
from reductions.problems.sets.set_cover import SetCover

covering = local_reduction(VertexCover, SetCover, k=lambda k: k, name="vertex-cover-to-set-cover")


@covering.constraint
def _(g: Recorder, u: Node, v: Node) -> None:
    """The edges are the elements, and each node is the set of its edges."""
    g.element(u, v)
