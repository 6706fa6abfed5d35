"""Mixed-integer programming: linear rows and an objective over bounded integers and reals.

Land and Doig (1960).
"""

import math
from typing import Annotated

from exact.errors import InputError
from exact.model.builder import Builder
from exact.model.solutions import Form
from exact.model.terms import Term, Variable
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import RationalBound
from reductions.shapes.programs import (
    Aim,
    Coefficients,
    Domain,
    Domains,
    NamedRow,
    NamedRows,
    OptionalAim,
)


@problem
class MixedProgram(Problem):
    """What an LP, MPS or OPB file holds. A solution maps each variable's name to its value."""

    variables: Annotated[dict[str, Domain], Domains]
    rows: Annotated[list[NamedRow], NamedRows]
    objective: Annotated[Aim | None, OptionalAim]
    bound: RationalBound

    def validate(self) -> None:
        super().validate()
        if self.objective is None and self.bound is not None:
            raise InputError("there is a bound, but no objective")

    def model(self, m: Builder) -> Form:
        x = {name: _variable(m, name, domain) for name, domain in self.variables.items()}

        def total(a: Coefficients) -> Term:
            return m.dot(a.values(), [x[name] for name in a])

        for a, low, high in self.rows:
            m.require(m.between(low, total(a), high))
        if self.objective is not None:
            aim = m.minimize if self.objective.sense == "min" else m.maximize
            aim(total(self.objective.a) + self.objective.constant, bound=self.bound)
        return x


def _variable(m: Builder, name: str, domain: Domain) -> Variable:
    kind, low, high = domain
    if kind == "real":
        return m.reals([name], low, high)[name]
    assert low is not None and high is not None
    if (low, high) == (0, 1):
        return m.bools([name])[name]
    return m.ints([name], math.ceil(low), math.floor(high))[name]
