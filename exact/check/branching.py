"""Branch and bound. Any multipliers are sound, since the variables' bounds absorb their errors."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from exact import limits
from exact.budget import spend
from exact.check.base import index, reading, require
from exact.errors import Rejected
from exact.model.constraints import Constraints
from exact.model.terms import Number, Span
from exact.proofs.branching import (
    Branch,
    Branching,
    Close,
    Fix,
    Reals,
    Row,
    Split,
    Step,
    Sweep,
    Terms,
    greatest,
    rows_of,
)


class _Case(NamedTuple):
    rows: list[Row]
    values: dict[int, bool]  # of the bits that are fixed


class _Inequality(NamedTuple):
    """It has `slack` to spare if every free bit takes its better value. The other costs |gain|."""

    gains: dict[int, int]
    slack: Number
    strict: bool


def check_branching(constraints: Constraints, reals: Reals, proof: Branching) -> None:
    cases = [_Case(rows_of(constraints, reals, proof.tallies), {})]
    for position, step in enumerate(proof.tree):
        with reading(f"tree[{position}]"):
            require(cases, "a step follows the last case")
            cases += reversed(_after(cases.pop(), step, reals.spans))
    require(not cases, "a case is left open")


def _after(case: _Case, step: Step, spans: Sequence[Span]) -> list[_Case]:
    """The cases that the step leaves, in their order."""
    rows, values = case
    match step:
        case Branch(literal):
            require(abs(literal) not in values, "the bit is fixed already")
            sides = (literal > 0, literal <= 0)
            return [_Case(rows, values | {abs(literal): side}) for side in sides]
        case Split(i, side, value):
            require(not rows[index(i, len(rows))].reals, "a row with reals need not be whole")
            require(abs(side) == 1, "a side is not ±1")
            halves = [rows[i]._replace(low=value + 1), rows[i]._replace(high=value)]
            return [_Case([*rows[:i], half, *rows[i + 1 :]], values) for half in halves[::side]]
        case Fix(terms):
            gains, slack, _ = _add_up(case, terms, spans)
            return [_Case(rows, values | {v: a > 0 for v, a in gains.items() if abs(a) > slack})]
        case Close(terms):
            _, slack, strict = _add_up(case, terms, spans)
            require(slack <= 0 if strict else slack < 0, "the sum can be met")
        case Sweep(terms, order):
            require(len(set(order)) == len(order), "a bit is swept twice")
            plain = [i for i, row in enumerate(rows) if not row.reals]
            sums = [terms, *(((i, side),) for i in plain for side in (1, -1))]
            _sweep([_add_up(case, each, spans) for each in sums], order)
    return []


def _add_up(case: _Case, terms: Terms, spans: Sequence[Span]) -> _Inequality:
    bits: dict[int, int] = defaultdict(int)
    reals: dict[int, int] = defaultdict(int)
    least, strict = 0, False
    for i, factor in terms:
        row = case.rows[index(i, len(case.rows))]
        end = row.low if factor > 0 else row.high
        if end is None or factor == 0:
            raise Rejected("a multiplier is 0, or has the wrong sign")
        least, strict = least + factor * end, strict or row.strict
        for v, a in row.bits.items():
            bits[v] += factor * a
        for j, a in row.reals.items():
            reals[j] += factor * a
    spend(len(terms) / 10)
    most = greatest(reals, spans)
    if most is None:
        raise Rejected("an unbounded real does not cancel")
    gains = {v: a for v, a in bits.items() if a and v not in case.values}
    most += sum(a for v, a in bits.items() if case.values.get(v, a > 0))
    return _Inequality(gains, most - least, strict)


def _sweep(inequalities: list[_Inequality], order: tuple[int, ...]) -> None:
    """Give the bits both values in turn, and keep each choice's slacks while none is negative."""
    if any(each.slack < 0 for each in inequalities):
        return
    tight = [each for each in inequalities if sum(map(abs, each.gains.values())) > each.slack]
    require(tight, "some choice survives the sweep")
    # Rounding down keeps every choice that fits, and brings the numbers into 64 bits.
    starts = [int(each.slack) for each in tight]
    shifts = [max(slack.bit_length() - limits.SWEEP_BITS, 0) for slack in starts]
    slacks = np.array([[s >> shift] for s, shift in zip(starts, shifts, strict=True)], np.int64)
    for v in order:
        require(slacks.size <= limits.SWEEP_CELLS, "the sweep is too large")
        spend(1 + slacks.size / 3000)
        gains = [each.gains.get(v, 0) for each in tight]
        halves = []
        for side in (1, -1):
            losses = [max(side * a, 0) >> shift for a, shift in zip(gains, shifts, strict=True)]
            after = slacks - np.array([[min(loss, 2**62)] for loss in losses], np.int64)
            halves.append(after[:, after.min(axis=0) >= 0])
        slacks = np.hstack(halves)
    require(not slacks.size, "some choice survives the sweep")
