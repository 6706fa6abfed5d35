"""Vertex Cover: do at most k nodes touch every edge?"""

from typing import Any

from exact.model.constraints import Constraints
from reductions.shapes.graphs import NodeSelection


class VertexCover(NodeSelection):
    def accepts(self, chosen: set[Any]) -> bool:
        outside = (others for v, others in self.graph.adjacency() if v not in chosen)
        return len(chosen) <= self.k and all(map(chosen.issuperset, outside))

    def constraints(self) -> Constraints:
        bits = Constraints(len(self.graph), [[u, v] for u, v in self.edge_variables()])
        bits.row(range(1, len(self.graph) + 1), high=self.k)
        return bits
