"""Refutations for any costs, straight from the definition: where can each agent go?"""

from __future__ import annotations

from typing import Self

from exact.check.base import index, require
from exact.check.inequalities import Case, Inequality, in_ball, leaks, signed
from exact.model.costs import Dual
from exact.numbers.field import ONE, ZERO, Num
from exact.numbers.vectors import Vector, combine
from exact.proofs import serm


class Cone(Case):
    """An agent whose wish is against its label must be right wherever it can go. An agent whose
    wish is its label must be right somewhere that it can go."""

    # After `faces`: p = peak·w ≥ 0, and low·p ≤ wⱼ ≤ high·p for (low, high) = slopes[j].
    peak: Vector
    slopes: list[tuple[Num, Num]]

    def stance(self, i: int) -> int:
        """sgn(y·r), once i is seen to be an agent."""
        return self.sample.label(index(i, len(self.sample))) * int(self.sample.wish[i])

    def dual_of(self, i: int, stance: int) -> Dual:
        way = "toward" if stance > 0 else "against"
        require(self.stance(i) == stance, f"this agent does not move {way} its label")
        return self.sample.dual(i)

    def moved(self, i: int, z: Vector) -> Inequality:
        """Agent i gets its label at x + reach·z."""
        shift = self.sample.label(i) * self.sample.reach.entry(i)
        return Inequality(combine([(1, self.unmoved(i).a), (shift, z)]), ZERO, self.loses_ties(i))

    def row(self, name: serm.RowName) -> Inequality:
        match name:
            case serm.Point(i):
                require(self.stance(i) <= 0, "this agent may move to be right")
                return self.unmoved(i)
            case serm.Reach(i, move):
                return self.moved(i, in_ball(self.dual_of(i, -1), move))
            case serm.OwnKernel(i, j, side):
                kernel = self.dual_of(i, -1).kernel
                return Inequality(signed(side, kernel[index(j, len(kernel))]))
        return super().row(name)

    def step(self, step: serm.Step) -> list[Self]:
        d = self.sample.d
        match step:
            case serm.Sign(j):
                ways = [Inequality({index(j, d): side}) for side in (ONE, -ONE)]
            case serm.Faces():
                return [self.face(k, side) for k in range(d) for side in (ONE, -ONE)]
            case serm.Narrow(j, value):
                return [self.walled(index(j, d), side, value) for side in (-1, 1)]
            case serm.Move(i):
                dual = self.dual_of(i, 1)
                ways = [self.unmoved(i), *leaks(dual)]
                ways += [self.moved(i, z) for z in self.corners(dual)]
            case serm.Beyond(i, theta):
                dual, unmoved = self.dual_of(i, 1), self.unmoved(i)
                row = self.moved(i, self.beyond(dual, theta))
                ways = [*leaks(dual), row]
                # An agent that is right where it stands meets `row` too, except perhaps for a tie.
                if row.strict and not unmoved.strict:
                    ways.insert(0, unmoved)
            case _:
                return super().step(step)
        return [self.assuming(way) for way in ways]

    def corners(self, dual: Dual) -> list[Vector]:
        require(dual.shape != "squares" or not dual.forms, "a round ball has no list of corners")
        if dual.shape == "max":
            return [signed(side, f) for f in dual.forms for side in (1, -1)]
        return [combine((self.sign_of(f), f) for f in dual.forms)]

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
