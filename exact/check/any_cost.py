"""Refutations for any costs, straight from the definition: where can each agent go?"""

from __future__ import annotations

from typing import Any, Self

from exact.check.base import index, require
from exact.check.inequalities import Case, Inequality, in_ball, signed
from exact.model.costs import Dual
from exact.numbers.field import ONE, ZERO, Num
from exact.numbers.notation import number
from exact.numbers.vectors import Vector, combine


class Cone(Case):
    """An agent whose wish is against its label must be right wherever it can go. An agent whose
    wish is its label must be right somewhere that it can go."""

    # After `faces`: p = peak·w ≥ 0, and low·p ≤ wⱼ ≤ high·p for (low, high) = slopes[j].
    peak: Vector
    slopes: list[tuple[Num, Num]]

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
        if kind == "faces":
            return [self.face(k, side) for k in range(self.sample.d) for side in (ONE, -ONE)]
        if kind == "narrow":
            j, value = index(arguments[0], self.sample.d), number(arguments[1])
            return [self.walled(j, side, value) for side in (-1, 1)]
        if kind not in ("move", "beyond"):
            return super().step(kind, *arguments)
        i, stance = self.agent(arguments[0])
        require(stance > 0, "this agent does not move toward its label")
        dual, unmoved = self.sample.dual(i), self.unmoved(i)
        leaks = [Inequality(signed(side, v), ZERO, True) for v in dual.kernel for side in (1, -1)]
        if kind == "beyond":
            # An agent that is right where it stands meets this row too, except perhaps for a tie.
            row = self.moved(i, self.beyond(dual, number(arguments[1])))
            ways = [unmoved] * (row.strict and not unmoved.strict) + [*leaks, row]
            return [self.assuming(way) for way in ways]
        require(dual.shape != "squares" or not dual.forms, "a round ball has no list of corners")
        if dual.shape == "max":
            corners = [signed(side, f) for f in dual.forms for side in (1, -1)]
        else:
            corners = [combine((self.sign_of(f), f) for f in dual.forms)]
        ways = [unmoved, *leaks, *(self.moved(i, z) for z in corners)]
        return [self.assuming(way) for way in ways]

    def face(self, k: int, side: Num) -> Self:
        """side·wₖ is the greatest |wⱼ|."""
        case = self.twin()
        case.peak, case.slopes = {k: side}, [(-ONE, ONE)] * self.sample.d
        for j in range(self.sample.d):
            low, high = (side, side) if j == k else (-ONE, ONE)
            case = case.walled(j, 1, low).walled(j, -1, high)
        return case

    def walled(self, j: int, side: int, slope: Num) -> Self:
        """side·wⱼ ≥ side·slope·p."""
        case = self.assuming(Inequality(combine([(side, {j: ONE}), (-side * slope, self.peak)])))
        case.slopes = list(self.slopes)
        case.slopes[j] = (slope, self.slopes[j][1]) if side > 0 else (self.slopes[j][0], slope)
        return case

    def beyond(self, dual: Dual, theta: Num) -> Vector:
        """A z with z·w ≥ l*(w) in this case, wherever l*(w) is finite.

        If low·p ≤ u ≤ high·p, then u² ≤ p·((low + high)·u − low·high·p). Adding these up gives
        l*² ≤ p·L for a linear L, and √(p·L) ≤ (θ·p + L/θ)/2. Where p = 0, all of w is 0.
        """
        require(dual.shape == "squares" and theta > 0, "this needs a round ball and θ > 0")
        parts = [(theta / 2, self.peak)]
        for f, g in zip(dual.forms, dual.g, strict=True):
            low = sum((a * self.slopes[j][a < 0] for j, a in f.items()), ZERO)
            high = sum((a * self.slopes[j][a > 0] for j, a in f.items()), ZERO)
            share = g / (2 * theta)
            parts += [(share * (low + high), f), (-share * low * high, self.peak)]
        return combine(parts)

    def sign_of(self, form: Vector) -> int:
        """A form of a sum is a positive multiple of one axis, whose sign must have been split."""
        (j,) = form
        sides = [side for side in (1, -1) if Inequality({j: ONE * side}) in self.known]
        require(sides, "the sign of a weight is not known")
        return sides[0]
