"""Max-2-SAT: can k of the clauses, each of at most two literals, be true at once?

Garey, Johnson and Stockmeyer (1976).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Bound, Natural, TwoClauses


@problem
class Max2Sat(Problem):
    """A clause that is listed twice counts twice."""

    name = "max-2-sat"
    variables: Natural
    clauses: TwoClauses
    k: Bound
    local = True

    def model(self, m: Builder) -> Form:
        x = m.literals(self.variables)
        m.maximize(sum(m.any(map(x.literal, clause)) for clause in self.clauses), bound=self.k)
        return x
