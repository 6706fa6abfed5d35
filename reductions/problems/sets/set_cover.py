"""Set Cover: do at most k of the sets hold every element?

Karp (1972).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Bound, Elements, Sets
from reductions.shapes.set_systems import holders


@problem
class SetCover(Problem):
    """A solution is a set of indices into `sets`."""

    universe: Elements
    sets: Sets
    k: Bound
    local = True
    harmless = 1

    def model(self, m: Builder) -> Form:
        chosen = m.bools(len(self.sets))
        for indices in holders(self.universe, self.sets):
            m.require(m.any(chosen[i] for i in indices))
        m.minimize(sum(chosen.values()), bound=self.k)
        return chosen
