"""Linear reasoning: a tree of cases, each closed by adding up inequalities to a contradiction."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from typing import Any, NamedTuple, Self

from exact.check.base import Rejected, index, reading, require
from exact.model.costs import Dual
from exact.model.sample import Sample
from exact.numbers.field import ZERO, Num, size
from exact.numbers.notation import number
from exact.numbers.vectors import Vector, combine, scaled


class Inequality(NamedTuple):
    """a·(w, b) ≥ c, or > c if strict. b is coordinate d."""

    a: Vector
    c: Num = ZERO
    strict: bool = False


def signed(side: Any, v: Vector) -> Vector:
    require(side in (1, -1) and type(side) is int, "a sign must be 1 or -1")
    return scaled(v, side)


def in_ball(dual: Dual, coefficients: Any) -> Vector:
    """z = Σ λₖ·formsₖ, once λ is seen to be small enough that z·w ≤ l*(w) for every w."""
    terms = [(index(k, len(dual.forms)), number(x)) for k, x in coefficients]
    require(len(dict(terms)) == len(terms), "a form is named twice")
    if dual.shape == "squares":
        norm = sum((x * x / dual.g[k] for k, x in terms), ZERO)
    elif dual.shape == "max":
        norm = sum((size(x) for _, x in terms), ZERO)
    else:
        norm = max((size(x) for _, x in terms), default=ZERO)
    require(norm <= 1, "the move is outside the unit ball")
    return combine((x, dual.forms[k]) for k, x in terms)


class Case:
    """What is known about (w, b) in one branch. Subclasses add the rows and steps of a regime."""

    def __init__(self, sample: Sample, *assumed: Inequality) -> None:
        self.sample = sample
        self.known = list(assumed)

    def unmoved(self, i: int) -> Inequality:
        """Agent i gets its label where it stands."""
        y = self.sample.label(i)
        return Inequality(scaled({**self.sample.x[i], self.sample.d: ZERO + 1}, y), ZERO, y < 0)

    def row(self, kind: str, *arguments: Any) -> Inequality:
        require(kind == "known", f"no row of kind {kind!r} holds here")
        (position,) = arguments
        return self.known[index(position, len(self.known))]

    def total(self, combination: Iterable[Any]) -> Inequality:
        terms = [(number(factor), self.row(*name)) for factor, *name in combination]
        require(all(factor > 0 for factor, _ in terms), "a multiplier is not positive")
        return Inequality(
            combine((factor, row.a) for factor, row in terms),
            sum((factor * row.c for factor, row in terms), ZERO),
            any(row.strict for _, row in terms),
        )

    def twin(self) -> Self:
        """A copy that can learn without teaching this case."""
        case = copy(self)
        case.known = list(self.known)
        return case

    def assuming(self, row: Inequality) -> Self:
        case = self.twin()
        case.known.append(row)
        return case

    def step(self, kind: str, *arguments: Any) -> list[Self]:
        """The cases that remain open after one step."""
        if kind not in ("lemma", "close"):
            raise Rejected(f"no step of kind {kind!r} applies here")
        total = self.total(*arguments)
        if kind == "lemma":
            return [self.assuming(total)]
        require(not total.a, "the rows do not cancel")
        require(total.c > 0 or (total.c == 0 and total.strict), "the sum is no contradiction")
        return []

    def refute(self, steps: Any) -> None:
        """The steps list the tree depth first."""
        still_open = [self]
        for count, step in enumerate(steps, 1):
            with reading(f"step {count}"):
                require(still_open, "no case is left for this step")
                still_open += reversed(still_open.pop().step(*step))
                require(len(still_open) <= len(steps) - count, "a case is left open")
        require(not still_open, "a case is left open")
