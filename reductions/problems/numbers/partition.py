"""Partition: can the numbers be split into two parts of equal sum?

Karp (1972).
"""

from fractions import Fraction

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Naturals


@problem
class Partition(Problem):
    """A solution is the set of indices on one side."""

    numbers: Naturals

    def model(self, m: Builder) -> Form:
        side = m.bools(len(self.numbers))
        m.require(m.dot(self.numbers, side) == Fraction(1, 2) * sum(self.numbers))
        return side
