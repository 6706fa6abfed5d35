"""Travelling Salesman: does some cycle through all the nodes weigh at most k?

Garey and Johnson (1979).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import RationalBound, WeightedGraph


@problem
class TravellingSalesman(Problem):
    """Only the graph's edges may be used. A solution lists the nodes in the tour's order."""

    graph: WeightedGraph
    k: RationalBound

    def model(self, m: Builder) -> Form:
        used = m.cycle(self.graph)
        m.minimize(m.dot([self.graph.edges[e].get("weight", 1) for e in used], used), bound=self.k)
        return used
