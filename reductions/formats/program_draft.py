"""A linear program while its LP, MPS or OPB file is being read."""

import math
from collections import defaultdict, deque
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, TypeAlias

from exact import limits
from exact.errors import InputError
from exact.model.terms import Number
from reductions.formats.lines import decimal
from reductions.shapes.programs import Aim, Coefficients, Domain, NamedRow
from reductions.shapes.shape import Fields

End: TypeAlias = Number | float  # a float is an infinity
_INFINITE = 10**30  # how solvers write an infinite bound as a number


def end_of(word: str) -> End:
    """A variable's bound."""
    if (
        word.lower().lstrip("+-") in ("inf", "infinity")
        or not -_INFINITE < decimal(word) < _INFINITE
    ):
        return -math.inf if word[0] == "-" else math.inf
    return decimal(word)


@dataclass
class Column:
    integer: bool = False
    low: End = 0
    high: End = math.inf


def _finite(low: End, high: End) -> tuple[Number | None, Number | None]:
    if low == math.inf or high == -math.inf:
        raise InputError("a lower bound of +infinity or an upper bound of -infinity is never met")
    return None if isinstance(low, float) else low, None if isinstance(high, float) else high


@dataclass
class Draft:
    columns: dict[str, Column] = field(default_factory=dict)
    rows: list[NamedRow] = field(default_factory=list)
    sense: Literal["min", "max"] = "min"
    objective: Coefficients = field(default_factory=dict)
    constant: Number = 0

    def column(self, name: str) -> Column:
        """A variable exists from its first mention on."""
        if name not in self.columns:
            self.columns[name] = Column()
        return self.columns[name]

    def add_row(self, a: Coefficients, low: End, high: End) -> None:
        limits.at_most(limits.CLAUSES, len(self.rows) + 1, "the number of rows")
        self.rows.append(NamedRow({v: x for v, x in a.items() if x}, *_finite(low, high)))

    def compare(self, a: Coefficients, relation: str, side: End) -> None:
        """LP files write ≤ as <=, =< or <, and none of them is strict."""
        self.add_row(
            a, -math.inf if "<" in relation else side, math.inf if ">" in relation else side
        )

    def fields(self) -> Fields:
        """Those of a MixedProgram, but for its bound. An objective of 0 is none."""
        self._close_open_ends()
        variables = {
            name: Domain("integer" if column.integer else "real", *_finite(column.low, column.high))
            for name, column in self.columns.items()
        }
        a = {name: x for name, x in self.objective.items() if x}
        aim = Aim(self.sense, a, self.constant) if a or self.constant else None
        return {"variables": variables, "rows": self.rows, "objective": aim}

    def _close_open_ends(self) -> None:
        """Files seldom state the bounds on integers that their rows imply, but we need them."""
        integers = (column for column in self.columns.values() if column.integer)
        if not any(column.low == -math.inf or column.high == math.inf for column in integers):
            return
        sides = [(a, high) for a, _, high in self.rows if high is not None]
        sides += [
            ({v: -x for v, x in a.items()}, -low) for a, low, _ in self.rows if low is not None
        ]
        sides_with = defaultdict(list)
        for i, (a, _) in enumerate(sides):
            for name in a:
                sides_with[name].append(i)
        queue, queued = deque(range(len(sides))), set(range(len(sides)))
        while queue:  # it ends, since each end is closed only once
            queued.remove(i := queue.popleft())
            for name in self._close_by(*sides[i]):
                queue += [j for j in sides_with[name] if j not in queued]
                queued.update(sides_with[name])

    def _close_by(self, a: Coefficients, high: Number) -> list[str]:
        """Give each open end the bound that Σ a·x ≤ high implies. Returns whose they are."""
        least: Coefficients = {}  # of each term that has a least value
        for name, x in a.items():
            end = self.columns[name].low if x > 0 else self.columns[name].high
            if not isinstance(end, float):
                least[name] = x * end
        bottomless = [name for name in a if name not in least]
        if len(bottomless) > 1:
            return []
        slack, closed = high - sum(least.values()), []
        for name in bottomless or a:
            column, end = self.columns[name], Fraction(slack + least.get(name, 0), a[name])
            if a[name] > 0 and column.high == math.inf:
                column.high = math.floor(end) if column.integer else end
                closed.append(name)
            elif a[name] < 0 and column.low == -math.inf:
                column.low = math.ceil(end) if column.integer else end
                closed.append(name)
        return closed
