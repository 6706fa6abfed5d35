"""Refutations for any costs, straight from the definition: where can each agent go?"""

from __future__ import annotations

from typing import Any, Self

from exact.check.base import index, require
from exact.check.inequalities import Case, Inequality, in_ball, signed
from exact.model.numbers import ONE, ZERO
from exact.model.vectors import Vector, combine


class Cone(Case):
    """An agent whose wish is against its label must be right wherever it can go. An agent whose
    wish is its label must be right somewhere that it can go."""

    def agent(self, value: Any) -> tuple[int, int]:
        """The index, and sgn(y·r)."""
        i = index(value, len(self.sample))
        return i, self.sample.label(i) * int(self.sample.wish[i])

    def moved(self, i: int, z: Vector) -> Inequality:
        """Agent i gets its label at x + reach·z."""
        sample, y = self.sample, self.sample.label(i)
        tie = 1
        if sample.wish[i] > 0:
            tie = {"move": 1, "stay": -1, "worst": -y}[sample.ties]
        a = combine([(1, self.unmoved(i).a), (y * sample.reach.entry(i), z)])
        return Inequality(a, ZERO, tie != y)

    def row(self, kind: str, *arguments: Any) -> Inequality:
        if kind not in ("point", "reach", "kernel"):
            return super().row(kind, *arguments)
        i, stance = self.agent(arguments[0])
        if kind == "point":
            require(stance <= 0, "this agent may move to be right")
            return self.unmoved(i)
        require(stance < 0, "this agent does not move against its label")
        dual = self.sample.dual(i)
        if kind == "reach":
            return self.moved(i, in_ball(dual, arguments[1]))
        return Inequality(signed(arguments[2], dual.kernel[index(arguments[1], len(dual.kernel))]))

    def step(self, kind: str, *arguments: Any) -> list[Self]:
        if kind == "sign":
            axis: Vector = {index(arguments[0], self.sample.d): ONE}
            return [self.assuming(Inequality(signed(side, axis))) for side in (1, -1)]
        if kind != "move":
            return super().step(kind, *arguments)
        i, stance = self.agent(*arguments)
        require(stance > 0, "this agent does not move toward its label")
        dual = self.sample.dual(i)
        require(dual.shape != "squares" or not dual.forms, "a round ball has no list of corners")
        if dual.shape == "max":
            corners = [signed(side, f) for f in dual.forms for side in (1, -1)]
        else:
            corners = [combine((self.sign_of(f), f) for f in dual.forms)]
        ways = [self.unmoved(i)]
        ways += [Inequality(signed(side, v), ZERO, True) for v in dual.kernel for side in (1, -1)]
        return [self.assuming(way) for way in ways + [self.moved(i, z) for z in corners]]

    def sign_of(self, form: Vector) -> int:
        """A form of a sum is a positive multiple of one axis, whose sign must have been split."""
        (j,) = form
        sides = [side for side in (1, -1) if Inequality({j: ONE * side}) in self.known]
        require(sides, "the sign of a weight is not known")
        return sides[0]
