"""Proofs by branch and bound, and the rows that they refer to. docs/certificates.md has the rule.

Stored proofs refer to the rows by their positions, so that order must never change.
"""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from exact.model.constraints import Constraints
from exact.model.terms import Number, Span
from exact.proofs.encoding import RealRow, Sum
from exact.proofs.notation import Whole, array

# Rows and their multipliers. A positive one takes the row's low end, and a negative one its high.
Terms: TypeAlias = tuple[tuple[int, Whole], ...]
# Bits and their weights. Such a sum is whole, so a case can be split on it.
Tally: TypeAlias = tuple[tuple[int, Whole], ...]


@array
class Branch(NamedTuple):
    literal: int
    kind: Literal["branch"] = "branch"


@array
class Split(NamedTuple):
    row: int
    side: int
    value: Whole
    kind: Literal["split"] = "split"


@array
class Fix(NamedTuple):
    terms: Terms
    kind: Literal["fix"] = "fix"


@array
class Close(NamedTuple):
    terms: Terms
    kind: Literal["close"] = "close"


@array
class Sweep(NamedTuple):
    terms: Terms
    order: tuple[int, ...]
    kind: Literal["sweep"] = "sweep"


Step: TypeAlias = Branch | Split | Fix | Close | Sweep


class Branching(NamedTuple):
    tree: tuple[Step, ...]
    tallies: tuple[Tally, ...] = ()
    rule: Literal["branching"] = "branching"


class Reals(NamedTuple):
    """What an encoding says of its reals."""

    rows: Sequence[RealRow] = ()
    spans: Sequence[Span] = ()


NO_REALS = Reals()


class Row(NamedTuple):
    """low ≤ Σ a·bit + Σ a·real ≤ high, in whole numbers. Only a row with reals lacks `high`."""

    bits: dict[int, int]
    reals: dict[int, int]
    low: int
    high: int | None
    strict: bool = False


def rows_of(constraints: Constraints, reals: Reals, tallies: Sequence[Tally]) -> list[Row]:
    """The clauses, the rows on bits, the tallies, and then the rows with reals."""
    rows = [Row(row.terms, {}, row.low, row.high) for row in constraints.as_rows()]
    for tally in tallies:
        weights = dict(tally)
        low = sum(a for a in weights.values() if a < 0)
        rows.append(Row(weights, {}, low, sum(weights.values()) - low))
    mixed = (_unguarded(row, reals.spans) for row in reals.rows)
    return rows + [row for row in mixed if row is not None]


def greatest(weights: dict[int, int] | dict[int, Number], spans: Sequence[Span]) -> Number | None:
    """The most that a weighted sum of reals can be. None if it is unbounded."""
    most: Number = 0
    for j, a in weights.items():
        if a:
            end = spans[j][a > 0]
            if isinstance(end, float):
                return None
            most += a * end
    return most


def _unguarded(row: RealRow, spans: Sequence[Span]) -> Row | None:
    """Each literal that excuses the row gets a weight that meets it alone.

    None if no weight can, or if the bounds on the variables imply the row.
    """
    total = Sum().add(row.total, 1)
    fall = greatest({j: -a for j, a in total.reals.items()}, spans)
    if fall is not None:
        shortfall = fall - total.constant - sum(a for a in total.bits.values() if a < 0)
        if shortfall < 0 or (shortfall == 0 and not row.strict):
            return None
        for literal in row.unless:
            total.add_literal(literal, shortfall + row.strict)
    elif row.unless:
        return None
    numbers = [total.constant, *total.bits.values(), *total.reals.values()]
    scale = math.lcm(*(a.denominator for a in numbers))
    bits = {v: int(a * scale) for v, a in total.bits.items() if a}
    weights = {j: int(a * scale) for j, a in total.reals.items() if a}
    return Row(bits, weights, int(-total.constant * scale), None, row.strict)
