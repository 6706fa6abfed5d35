"""Clique: are there at least k nodes with an edge between each two?"""

from itertools import combinations
from math import comb
from typing import Any

from exact import limits
from exact.model.constraints import Constraints
from reductions.shapes.graphs import NodeSelection


class Clique(NodeSelection):
    def accepts(self, chosen: set[Any]) -> bool:
        edges = (self.graph.has_edge(u, v) for u, v in combinations(chosen, 2))
        return len(chosen) >= self.k and all(edges)

    def constraints(self) -> Constraints:
        limits.at_most(limits.CLAUSES, comb(len(self.graph), 2), "the number of pairs of nodes")
        pairs = combinations(self.variables().items(), 2)
        apart = [[-i, -j] for (u, i), (v, j) in pairs if not self.graph.has_edge(u, v)]
        bits = Constraints(len(self.graph), apart)
        bits.row(range(1, len(self.graph) + 1), low=self.k)
        return bits
