"""Subcubic Vertex Cover: Vertex Cover, where no node has more than three edges.

Garey, Johnson and Stockmeyer (1976).
"""

from exact.errors import InputError, quoted
from reductions.core.problem import problem
from reductions.problems.graphs.vertex_cover import VertexCover


@problem
class SubcubicVertexCover(VertexCover):
    local = True

    def validate(self) -> None:
        super().validate()
        for v, others in self.graph.adjacency():
            if len(others) > 3:
                raise InputError(f"the node {quoted(v)} has more than three edges")
