"""Vertex Cover: do at most k nodes touch every edge?

Karp (1972).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Bound, SimpleGraph
from reductions.shapes.graphs import edges_of


@problem
class VertexCover(Problem):
    graph: SimpleGraph
    k: Bound
    local = True
    harmless = 1

    def model(self, m: Builder) -> Form:
        chosen = m.bools(self.graph)
        for u, v in edges_of(self.graph):
            m.require(chosen[u] | chosen[v])
        m.minimize(sum(chosen.values()), bound=self.k)
        return chosen
