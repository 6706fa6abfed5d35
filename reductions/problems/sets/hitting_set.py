"""Hitting Set: do at most k elements meet every set?

Karp (1972), where each set is met exactly once; this is the form in Garey and Johnson (1979).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Bound, Elements, Sets


@problem
class HittingSet(Problem):
    universe: Elements
    sets: Sets
    k: Bound
    local = True
    harmless = 1

    def model(self, m: Builder) -> Form:
        chosen = m.bools(self.universe)
        for members in self.sets:
            m.require(m.any(chosen[e] for e in members))
        m.minimize(sum(chosen.values()), bound=self.k)
        return chosen
