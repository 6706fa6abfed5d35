"""Vertex Cover → Max-2-SAT (folklore)."""

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.graphs.vertex_cover import VertexCover
from reductions.problems.logic.max_2_sat import Max2Sat

clauses = local_reduction(
    VertexCover, Max2Sat, k=lambda n, m, k: n + m - k, name="vertex-cover-to-max-2-sat"
)


@clauses.variable
def _(g: Recorder, v: Node) -> None:
    """A clause for each node says that it is not chosen."""
    g.clause(~v)


@clauses.constraint
def _(g: Recorder, u: Node, v: Node) -> None:
    """One for each edge says that it is covered."""
    g.clause(u, v)
