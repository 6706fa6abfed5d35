"""Linear reasoning: a tree of cases, each closed by adding up inequalities to a contradiction."""

from __future__ import annotations

from copy import copy
from typing import NamedTuple, Self

from exact.check.base import index, reading, require
from exact.errors import Rejected
from exact.model.costs import Dual
from exact.model.sample import Sample
from exact.numbers.field import ONE, ZERO, Num, size
from exact.numbers.vectors import Vector, combine, scaled
from exact.proofs.serm import Close, Known, Lemma, Pairs, RowName, Step, Sum, Tree


class Inequality(NamedTuple):
    """a·(w, b) ≥ c, or > c if strict. b is coordinate d."""

    a: Vector
    c: Num = ZERO
    strict: bool = False


def signed(side: int, v: Vector) -> Vector:
    require(side in (1, -1), "a sign must be 1 or -1")
    return scaled(v, side)


def leaks(dual: Dual) -> list[Inequality]:
    """l*(w) = ∞ exactly where one of these holds."""
    return [Inequality(scaled(v, side), ZERO, True) for v in dual.kernel for side in (1, -1)]


def in_ball(dual: Dual, move: Pairs) -> Vector:
    """z = Σ λₖ·formsₖ, once λ is seen to be small enough that z·w ≤ l*(w) for every w."""
    terms = [(index(k, len(dual.forms)), x) for k, x in move]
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
        return Inequality(scaled({**self.sample.x[i], self.sample.d: ONE}, y), ZERO, y < 0)

    def loses_ties(self, i: int) -> bool:
        """Whether agent i is wrong when its move just reaches the boundary."""
        y, tie = self.sample.label(i), 1
        if self.sample.wish[i] > 0:
            tie = {"move": 1, "stay": -1, "worst": -y}[self.sample.ties]
        return tie != y

    def row(self, name: RowName) -> Inequality:
        if not isinstance(name, Known):
            raise Rejected(f"no such {name.kind!r} row holds here")
        return self.known[index(name.position, len(self.known))]

    def total(self, combination: Sum) -> Inequality:
        c: Num = ZERO
        parts, strict = [], False
        for factor, name in combination:
            require(factor > ZERO, "a multiplier is not positive")
            row = self.row(name)
            parts.append((factor, row.a))
            if row.c:
                c += factor * row.c
            strict |= row.strict
        return Inequality(combine(parts), c, strict)

    def twin(self) -> Self:
        """A copy that can learn without teaching this case."""
        case = copy(self)
        case.known = list(self.known)
        return case

    def assuming(self, row: Inequality) -> Self:
        case = self.twin()
        case.known.append(row)
        return case

    def step(self, step: Step) -> list[Self]:
        """The cases that remain open after one step."""
        if not isinstance(step, (Lemma, Close)):
            raise Rejected(f"no step of kind {step.kind!r} applies here")
        total = self.total(step.terms)
        if isinstance(step, Lemma):
            return [self.assuming(total)]
        require(not total.a, "the rows do not cancel")
        require(total.c > 0 or (total.c == 0 and total.strict), "the sum is no contradiction")
        return []

    def refute(self, steps: Tree) -> None:
        """The steps list the tree depth first."""
        still_open = [self]
        for count, step in enumerate(steps, 1):
            with reading(f"step {count}"):
                require(still_open, "no case is left for this step")
                still_open += reversed(still_open.pop().step(step))
                require(len(still_open) <= len(steps) - count, "a case is left open")
        require(not still_open, "a case is left open")
