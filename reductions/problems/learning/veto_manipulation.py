"""Veto Manipulation: can a coalition of weighted voters make its favourite of three candidates the
one with the fewest vetoes?

Conitzer, Sandholm and Lang (2007).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Natural, Naturals


@problem
class VetoManipulation(Problem):
    """The last three fields are the vetoes that others have cast. A solution is the set of the
    voters who veto the first rival; the rest veto the second."""

    weights: Naturals
    favourite: Natural
    first: Natural
    second: Natural

    def model(self, m: Builder) -> Form:
        against_first = m.bools(len(self.weights))
        cast = m.dot(self.weights, against_first)
        m.require(self.first + cast > self.favourite)
        m.require(self.second + sum(self.weights) - cast > self.favourite)
        return against_first
