"""Clique: are there at least k nodes with an edge between each two?

Karp (1972).
"""

from itertools import combinations

from exact import limits
from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Bound, SimpleGraph


@problem
class Clique(Problem):
    graph: SimpleGraph
    k: Bound
    harmless = 0

    def model(self, m: Builder) -> Form:
        limits.at_most(limits.CLAUSES, len(self.graph) ** 2 // 2, "the number of pairs of nodes")
        chosen = m.bools(self.graph)
        for (u, near), (v, _) in combinations(self.graph.adjacency(), 2):
            if v not in near:
                m.require(~chosen[u] | ~chosen[v])
        m.maximize(sum(chosen.values()), bound=self.k)
        return chosen
