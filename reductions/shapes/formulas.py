"""Clauses: lists of literals v or −v, over the variables 1 … n."""

from collections.abc import Container
from dataclasses import dataclass
from itertools import chain

from exact import limits
from exact.errors import InputError, quoted
from reductions.shapes.shape import Fields, Shape
from reductions.shapes.validation import listed, wholes


def assignment(variables: int, true: Container[object]) -> list[int]:
    """One signed literal for each variable."""
    return [v if v in true else -v for v in range(1, variables + 1)]


@dataclass(frozen=True)
class Formula(Shape):
    """`count` is the field that holds n, if there is one."""

    count: str | None
    widest: int = limits.VARIABLES
    narrowest: int = 0
    container: type = list  # of one clause

    def variables(self, values: Fields) -> int:
        if self.count is None:
            return int(max(map(abs, chain.from_iterable(values[self.field])), default=0))
        return int(values[self.count])

    def validated(self, values: Fields) -> Fields:
        clauses = listed(values[self.field], self.field)
        plain = set(map(type, clauses)) <= {list, tuple}
        if not plain or not set(map(type, chain.from_iterable(clauses))) <= {int}:
            clauses = [wholes(each, f"{self.field}[{i}]", None) for i, each in enumerate(clauses)]
        n = self.variables({**values, self.field: clauses})
        limits.at_most(limits.VARIABLES, n, "the number of variables")
        for i, clause in enumerate(clauses):
            if len(clause) > self.widest:
                raise InputError(f"{self.field}[{i}] has more than {self.widest} literals")
            if len(clause) < self.narrowest:
                raise InputError(f"{self.field}[{i}] has fewer than {self.narrowest} literals")
            for v in clause:
                if not 0 < abs(v) <= n:
                    raise InputError(f"{self.field}[{i}]: {quoted(v)} is not ±1 … ±{n}")
        return {self.field: list(map(self.container, clauses))}

    def sizes(self, values: Fields) -> dict[str, int]:
        """`excess` counts the literals past the third in each clause."""
        clauses = values[self.field]
        excess = sum(len(clause) - 3 for clause in clauses if len(clause) > 3)
        return {"n": self.variables(values), "m": len(clauses), "excess": excess}

    def copied(self, values: Fields) -> Fields:
        return {self.field: [clause[:] for clause in values[self.field]]}

    def to_json(self, values: Fields) -> Fields:
        return {self.field: list(map(list, values[self.field]))}
