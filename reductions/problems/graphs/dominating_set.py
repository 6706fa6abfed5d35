"""Dominating Set: are at most k nodes enough for every other to have a neighbour among them?

Garey and Johnson (1979).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Bound, SimpleGraph


@problem
class DominatingSet(Problem):
    graph: SimpleGraph
    k: Bound

    def model(self, m: Builder) -> Form:
        chosen = m.bools(self.graph)
        for v, others in self.graph.adjacency():
            m.require(m.any(chosen[u] for u in (v, *others)))
        m.minimize(sum(chosen.values()), bound=self.k)
        return chosen
