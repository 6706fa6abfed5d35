"""Max Cut: do the edges from some set of nodes to the rest weigh at least k?

Karp (1972).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import WeightBound, WeightedGraph


@problem
class MaxCut(Problem):
    """An edge with no `weight` weighs 1."""

    graph: WeightedGraph
    k: WeightBound
    local = True

    def model(self, m: Builder) -> Form:
        side = m.bools(self.graph)
        edges = self.graph.edges(data="weight", default=1)
        m.maximize(sum((side[u] ^ side[v]) * weight for u, v, weight in edges), bound=self.k)
        return side
