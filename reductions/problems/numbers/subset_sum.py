"""Subset Sum: does some subset of the numbers add up to the target?

Karp (1972).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Natural, Naturals


@problem
class SubsetSum(Problem):
    """A solution is a set of indices."""

    numbers: Naturals
    target: Natural

    def model(self, m: Builder) -> Form:
        chosen = m.bools(len(self.numbers))
        m.require(m.dot(self.numbers, chosen) == self.target)
        return chosen
