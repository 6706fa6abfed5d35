"""Clique: are there at least k nodes with an edge between each two?"""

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

    def model(self, m: Builder) -> Form:
        limits.at_most(limits.CLAUSES, len(self.graph) ** 2 // 2, "the number of pairs of nodes")
        chosen = m.bools(self.graph)
        for u, v in combinations(self.graph, 2):
            if not self.graph.has_edge(u, v):
                m.require(~chosen[u] | ~chosen[v])
        m.maximize(sum(chosen.values()), bound=self.k)
        return chosen
