"""One-in-three SAT: can every clause have exactly one true literal?

Schaefer (1978).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Natural, ThreeClauses


@problem
class OneInThreeSat(Problem):
    """A literal that is written twice in a clause counts twice."""

    variables: Natural
    clauses: ThreeClauses
    local = True

    def model(self, m: Builder) -> Form:
        x = m.literals(self.variables)
        for clause in self.clauses:
            m.require(sum(map(x.literal, clause)) == 1)
        return x
