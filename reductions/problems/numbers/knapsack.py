"""Knapsack: is there a set of items within the capacity whose value reaches the goal?

Garey and Johnson (1979).
"""

from exact.errors import InputError
from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Bound, Natural, Naturals


@problem
class Knapsack(Problem):
    """Each item is taken at most once. A solution is a set of indices."""

    weights: Naturals
    values: Naturals
    capacity: Natural
    goal: Bound

    def validate(self) -> None:
        super().validate()
        if len(self.weights) != len(self.values):
            raise InputError("there must be as many values as weights")

    def model(self, m: Builder) -> Form:
        taken = m.bools(len(self.weights))
        m.require(self.capacity - m.dot(self.weights, taken) >= 0)  # as stored proofs have the row
        m.maximize(m.dot(self.values, taken), bound=self.goal)
        return taken
