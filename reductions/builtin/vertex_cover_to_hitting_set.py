"""Vertex Cover → Hitting Set, after Garey and Johnson (1979)."""

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.graphs.vertex_cover import VertexCover
from reductions.problems.sets.hitting_set import HittingSet

hitting = local_reduction(
    VertexCover, HittingSet, k=lambda k: k, name="vertex-cover-to-hitting-set"
)


@hitting.constraint
def _(g: Recorder, u: Node, v: Node) -> None:
    """Each edge is a set."""
    g.set(u, v)
