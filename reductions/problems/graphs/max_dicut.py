"""Max Dicut: do the arcs that leave some set of nodes weigh at least k?

Papadimitriou and Yannakakis (1991).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import WeightBound, WeightedDigraph


@problem
class MaxDicut(Problem):
    """An arc with no `weight` weighs 1."""

    graph: WeightedDigraph
    k: WeightBound
    local = True

    def model(self, m: Builder) -> Form:
        side = m.bools(self.graph)
        arcs = self.graph.edges(data="weight", default=1)
        m.maximize(sum((side[u] & ~side[v]) * weight for u, v, weight in arcs), bound=self.k)
        return side
