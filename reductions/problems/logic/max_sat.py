"""Weighted partial Max-SAT: can the hard clauses hold while the false ones weigh at most k?

Johnson (1974).
"""

from exact.errors import InputError
from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Bound, Clauses, Natural, Naturals


@problem
class MaxSat(Problem):
    """A clause is hard if its weight is at least `top`, as in a WCNF file."""

    variables: Natural
    clauses: Clauses
    weights: Naturals
    top: Natural
    k: Bound

    def validate(self) -> None:
        super().validate()
        if len(self.weights) != len(self.clauses):
            raise InputError("there must be as many weights as clauses")

    def model(self, m: Builder) -> Form:
        x, costs = m.literals(self.variables), []
        for clause, weight in zip(self.clauses, self.weights, strict=True):
            # A clause of one literal needs no variable of its own in the encoding.
            holds = x.literal(clause[0]) if len(clause) == 1 else m.any(map(x.literal, clause))
            if weight >= self.top:
                m.require(holds)
            else:
                costs.append(weight * ~holds)
        m.minimize(sum(costs), bound=self.k)
        return x
