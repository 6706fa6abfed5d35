"""Independent Set: are there at least k nodes with no edge among them?"""

from typing import Any

from exact.model.constraints import Constraints
from reductions.shapes.graphs import NodeSelection


class IndependentSet(NodeSelection):
    def accepts(self, chosen: set[Any]) -> bool:
        inside = (others for v, others in self.graph.adjacency() if v in chosen)
        return len(chosen) >= self.k and all(map(chosen.isdisjoint, inside))

    def constraints(self) -> Constraints:
        bits = Constraints(len(self.graph), [[-u, -v] for u, v in self.edge_variables()])
        bits.row(range(1, len(self.graph) + 1), low=self.k)
        return bits
