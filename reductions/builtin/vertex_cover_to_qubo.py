"""Vertex Cover → QUBO, after Lucas (2014)."""

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.graphs.vertex_cover import VertexCover
from reductions.problems.numbers.qubo import Qubo

energy = local_reduction(VertexCover, Qubo, k=lambda k: k, name="vertex-cover-to-qubo")


@energy.variable
def _(g: Recorder, v: Node) -> None:
    """A chosen node costs 1."""
    g.term(1, v)


@energy.constraint
def _(g: Recorder, u: Node, v: Node) -> None:
    """So does an edge with neither end chosen."""
    g.term(1, ~u, ~v)
