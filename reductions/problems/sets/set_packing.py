"""Set Packing: are there at least k sets with no element in common?

Karp (1972).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Bound, Elements, Sets
from reductions.shapes.set_systems import holders


@problem
class SetPacking(Problem):
    """A solution is a set of indices into `sets`."""

    universe: Elements
    sets: Sets
    k: Bound
    local = True
    harmless = 0

    def model(self, m: Builder) -> Form:
        chosen = m.bools(len(self.sets))
        for own in holders(self.universe, self.sets):
            m.require(sum(chosen[i] for i in own) <= 1)
        m.maximize(sum(chosen.values()), bound=self.k)
        return chosen
