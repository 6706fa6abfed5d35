"""Set Splitting: can the elements get two colours, so that every set has both?

Lovász (1973).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Elements, Sets


@problem
class SetSplitting(Problem):
    """A solution is the set of the elements of one colour."""

    universe: Elements
    sets: Sets
    local = True

    def model(self, m: Builder) -> Form:
        red = m.bools(self.universe)
        for members in self.sets:
            m.require(m.any(red[e] for e in members) & m.any(~red[e] for e in members))
        return red
