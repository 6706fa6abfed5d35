"""0/1 constraints: what a model is encoded as, and what the engines solve."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from exact import limits
from exact.errors import InputError
from exact.numbers.notation import integer


@dataclass(frozen=True)
class Linear:
    """low ≤ Σ terms[v]·v ≤ high."""

    terms: dict[int, int]
    low: int
    high: int

    def holds(self, true: Collection[int]) -> bool:
        return self.low <= sum(a for v, a in self.terms.items() if v in true) <= self.high

    def times(self, side: int) -> "Linear":
        """The same row, multiplied by ±1."""
        low, high = (self.low, self.high) if side > 0 else (-self.high, -self.low)
        return Linear({v: side * a for v, a in self.terms.items()}, low, high)

    def positive(self) -> "Linear":
        """The same row over literals, with every weight above 0."""
        shift = sum(-a for a in self.terms.values() if a < 0)
        terms = {v if a > 0 else -v: abs(a) for v, a in self.terms.items()}
        return Linear(terms, self.low + shift, self.high + shift)


@dataclass
class Constraints:
    """Clauses and integer rows over the 0/1 variables 1 … `variables`. −v is "not v"."""

    variables: int
    clauses: list[list[int]] = field(default_factory=list)
    rows: list[Linear] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.variables = integer(self.variables, least=0)
        limits.at_most(limits.VARIABLES, self.variables, "the number of 0/1 variables")
        given, self.clauses = self.clauses, []
        for clause in given:
            self.clause(clause)

    def clause(self, literals: Iterable[int]) -> None:
        """At least one of `literals` is true."""
        clause = list(map(integer, literals))
        self._known(map(abs, clause))
        self.clauses.append(clause)

    def row(
        self,
        terms: Mapping[int, int] | Iterable[int],
        low: int | None = None,
        high: int | None = None,
    ) -> None:
        """Bound a sum with whole weights. In a plain list, each mention of a variable counts 1."""
        given = terms if isinstance(terms, Mapping) else Counter(terms)
        # NumPy's integers would wrap, and fractions be rounded.
        weights = {integer(v): integer(a) for v, a in given.items()}
        self._known(weights)
        self.add_row(weights, *(None if end is None else integer(end) for end in (low, high)))

    def add_row(self, weights: dict[int, int], low: int | None, high: int | None) -> None:
        """`row`, for variables and numbers that are known to be valid."""
        least = sum([a for a in weights.values() if a < 0])
        most = sum(weights.values()) - least
        low = least if low is None else max(low, least)
        high = most if high is None else min(high, most)
        if low > high:
            self.clauses.append([])
        elif (low, high) != (least, most):
            self.rows.append(Linear({v: a for v, a in weights.items() if a}, low, high))

    def at_least(self, terms: Mapping[int, int], low: int) -> None:
        """A one-sided row. It joins the last row if that is the other side of the same sum."""
        opposite = {v: -integer(a) for v, a in terms.items() if a}
        if self.rows and self.rows[-1].terms == opposite:
            last = self.rows.pop()
            self.row(opposite, last.low, min(last.high, -integer(low)))
        else:
            self.row(terms, low)

    def _known(self, variables: Iterable[int]) -> None:
        for v in variables:
            if not 1 <= v <= self.variables:
                raise InputError(f"variable {v} is not between 1 and {self.variables}")

    def as_rows(self) -> list[Linear]:
        """The clauses too, as linear rows."""
        rows = []
        for literals in map(set, self.clauses):
            if not any(-v in literals for v in literals):
                terms = {abs(v): 1 if v > 0 else -1 for v in sorted(literals, key=abs)}
                negated = sum(v < 0 for v in literals)
                rows.append(Linear(terms, 1 - negated, max(len(terms), 1) - negated))
        return rows + self.rows

    def holds(self, true: Collection[int]) -> bool:
        return all(row.holds(true) for row in self.as_rows())
