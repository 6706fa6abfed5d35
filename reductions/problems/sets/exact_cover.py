"""Exact Cover: do some of the sets hold each element exactly once?

Karp (1972).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Elements, Sets
from reductions.shapes.set_systems import holders


@problem
class ExactCover(Problem):
    """A solution is a set of indices into `sets`."""

    universe: Elements
    sets: Sets
    local = True

    def model(self, m: Builder) -> Form:
        chosen = m.bools(len(self.sets))
        for indices in holders(self.universe, self.sets):
            m.require(sum(chosen[i] for i in indices) == 1)
        return chosen
