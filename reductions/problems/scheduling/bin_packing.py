"""Bin Packing: do the items fit into at most k bins?

Garey and Johnson (1979).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Bound, Natural, Naturals


@problem
class BinPacking(Problem):
    """A solution gives each item's bin, from 0. There are no more bins than items."""

    weights: Naturals
    capacity: Natural
    k: Bound

    def model(self, m: Builder) -> Form:
        n = len(self.weights)
        bins = n if self.k is None else min(self.k, n)
        place = list(m.ints(n, 0, bins - 1).values())
        for j in range(bins):
            m.require(m.dot(self.weights, [p == j for p in place]) <= self.capacity)
        m.minimize(m.max(place, default=-1) + 1, bound=self.k)
        return place
