"""Max Cut: does some set of nodes have at least k edges to the rest? Edges have no weights."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from exact.model.constraints import Constraints
from reductions.shapes.graphs import NodeSelection

if TYPE_CHECKING:
    from reductions.shapes.graphs import Graph


class MaxCut(NodeSelection):
    def accepts(self, chosen: set[Any]) -> bool:
        return sum((u in chosen) != (v in chosen) for u, v in self.graph.edges) >= self.k

    def constraints(self) -> Constraints:
        n, edges = len(self.graph), self.edge_variables()
        bits = Constraints(n + len(edges))
        for cut, (u, v) in enumerate(edges, n + 1):
            bits.clauses += [[-cut, u, v], [-cut, -u, -v]]
        bits.row(range(n + 1, bits.variables + 1), low=self.k)
        return bits

    @classmethod
    def bounds(cls, graph: Graph) -> range:
        m = graph.number_of_edges()
        return range(m // 2, m + 2)  # half of the edges can always be cut
