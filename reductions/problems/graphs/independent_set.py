"""Independent Set: are there at least k nodes with no edge among them?

Garey and Johnson (1979).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Bound, SimpleGraph
from reductions.shapes.graphs import edges_of


@problem
class IndependentSet(Problem):
    graph: SimpleGraph
    k: Bound
    local = True
    harmless = 0

    def model(self, m: Builder) -> Form:
        chosen = m.bools(self.graph)
        for u, v in edges_of(self.graph):
            m.require(~chosen[u] | ~chosen[v])
        m.maximize(sum(chosen.values()), bound=self.k)
        return chosen
