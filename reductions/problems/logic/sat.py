"""SAT: does some assignment make a literal of every clause true?

Cook (1971).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Clauses, Natural


@problem
class Sat(Problem):
    """Variables are 1 … `variables`. A solution is a list with one signed literal for each."""

    variables: Natural
    clauses: Clauses
    local = True

    def model(self, m: Builder) -> Form:
        x = m.literals(self.variables)
        for clause in self.clauses:
            m.require(m.any(map(x.literal, clause)))
        return x
