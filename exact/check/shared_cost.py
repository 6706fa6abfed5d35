"""Refutations for one shared seminorm, by the value of l*(w): 0, ∞, or 1 after scaling."""

from __future__ import annotations

from typing import Self

from exact.check.base import index, require
from exact.check.inequalities import Case, Inequality, in_ball, signed
from exact.check.zero_one import check_infeasible
from exact.errors import Rejected
from exact.model.constraints import Constraints
from exact.model.costs import Dual
from exact.model.sample import Sample
from exact.numbers.field import ONE, ZERO, Num, Q, floor, size
from exact.numbers.matrix import Matrix, components, product, transposed
from exact.numbers.vectors import Vector, combine, dense, dot, scaled
from exact.proofs import serm


class Free(Case):
    """l*(w) = ∞, so whoever has a reward gets its wish."""

    def row(self, name: serm.RowName) -> Inequality:
        if not isinstance(name, serm.Point):
            return super().row(name)
        i = index(name.agent, len(self.sample))
        wish = int(self.sample.wish[i])
        return Inequality({}, ZERO, wish != self.sample.label(i)) if wish else self.unmoved(i)


class Still(Case):
    """l*(w) = 0, so nobody gains by moving."""

    def __init__(self, sample: Sample, dual: Dual) -> None:
        super().__init__(sample)
        self.dual = dual

    def row(self, name: serm.RowName) -> Inequality:
        match name:
            case serm.Point(i):
                return self.agent(index(i, len(self.sample)))
            case serm.Kernel(j, side):
                return Inequality(signed(side, self.dual.kernel[index(j, len(self.dual.kernel))]))
            case serm.Ball(move):
                return self.ball(in_ball(self.dual, move))
        return super().row(name)

    def ball(self, z: Vector) -> Inequality:
        return Inequality(scaled(z, -1))

    def agent(self, i: int) -> Inequality:
        a, c, strict = self.unmoved(i)
        alive = {j: x for j, x in a.items() if j == self.sample.d or j in self.dual.unreached}
        return Inequality(alive, c, strict)


class Unit(Still):
    """l*(w) = 1. Keeps a box: low ≤ uₖ ≤ high for the coordinates uₖ = frameₖ·w."""

    def __init__(self, sample: Sample, dual: Dual) -> None:
        super().__init__(sample, dual)
        self.frame, self.g = dual.forms, dual.g
        self.box: dict[tuple[int, int], Num] = {}  # (k, side): side·uₖ is at least this

    def ball(self, z: Vector) -> Inequality:
        return Inequality(scaled(z, -1), -ONE)

    def agent(self, i: int) -> Inequality:
        sample, y = self.sample, self.sample.label(i)
        a, c = self.unmoved(i).a, -y * sample.reach.entry(i)
        if sample.slack is not None:
            return Inequality(a, c + sample.slack if y < 0 else c)
        return Inequality(a, c, self.loses_ties(i))

    def row(self, name: serm.RowName) -> Inequality:
        if isinstance(name, serm.Box):
            k, side = name.form, name.side
            return Inequality(signed(side, self.frame[index(k, len(self.g))]), self.box[k, side])
        if isinstance(name, serm.Chord):
            chords = [self.dual.chord(*interval) for interval in self.intervals()]
            terms = list(zip(self.g, self.frame, chords, strict=True))
            return Inequality(
                combine((g * slope, f) for g, f, (slope, _) in terms),
                1 - sum((g * intercept for g, _, (_, intercept) in terms), ZERO),
            )
        return super().row(name)

    def intervals(self) -> list[tuple[Num, Num]]:
        require(self.dual.shape != "max", "chords need a dual that is a sum")
        intervals = [(self.box[k, 1], -self.box[k, -1]) for k in range(len(self.g))]
        require(all(low <= high for low, high in intervals), "an interval is empty")
        return intervals

    def twin(self) -> Self:
        case = super().twin()
        case.box = dict(self.box)
        return case

    def bounded(self, k: int, side: int, value: Num) -> Self:
        self.box[k, side] = value
        return self

    def step(self, step: serm.Step) -> list[Self]:
        match step:
            case serm.Bound(k, side, value, terms):
                a, c, _ = self.total(terms)
                require(a == signed(side, self.frame[index(k, len(self.g))]), "wrong direction")
                require(c >= value, "the rows give a weaker bound")
                return [self.bounded(k, side, value)]
            case serm.Split(k, value):
                index(k, len(self.g))
                return [self.twin().bounded(k, -1, -value), self.bounded(k, 1, value)]
            case serm.Peak():
                require(self.dual.shape == "max", "the dual is not a maximum")
                peaks = [signed(side, f) for f in self.dual.forms for side in (1, -1)]
                return [self.assuming(Inequality(peak, ONE)) for peak in peaks]
            case serm.Touch(move, terms):
                return [self.touching(move, self.total(terms))]
            case serm.Frame():
                return [self.reframed(step)]
            case serm.Corners():
                self.corners(step)
                return []
        return super().step(step)

    def touching(self, move: serm.Pairs, total: Inequality) -> Self:
        """z·w ≥ 1 is equality in Cauchy–Schwarz, which pins each uₖ to λₖ/gₖ."""
        require(self.dual.shape == "squares", "only a round ball is touched in one point")
        require(total.a == in_ball(self.dual, move) and total.c >= 1, "z·w may be below 1")
        case, given = self.twin(), dict(move)
        case.frame, case.g = self.dual.forms, self.dual.g
        case.box = {
            (k, s): s * given.get(k, ZERO) / g for k, g in enumerate(case.g) for s in (1, -1)
        }
        return case

    def reframed(self, step: serm.Frame) -> Self:
        """Σ gₖ·(frameₖ·w)² is l*(w)² or more, which is all that chords and corners need."""
        require(self.dual.shape == "squares", "only a quadratic dual has other frames")
        case = self.twin()
        case.frame = [{index(j, self.sample.d): x for j, x in f} for f in step.forms]
        case.g, case.box = list(step.weights), {}
        require(all(g > 0 for g in case.g), "a weight is not positive")
        d = self.sample.d
        level = _quadratic(self.dual.forms, self.dual.g, d)
        if _quadratic(case.frame, case.g, d) != level:
            full = len(case.frame) == len(self.dual.forms) == d
            require(full and _dominates(case.frame, case.g, level), "the frame gives another norm")
        return case

    def corners(self, step: serm.Corners) -> None:
        """The box barely reaches l* = 1, so w is near a corner; and no corner will do.

        chord − term is concave and 0 at both ends, so at a distance eₖ from the nearer end it is
        at least slopeₖ·eₖ. Hence Σ slopeₖ·eₖ ≤ Σ gₖ·chordₖ − 1 ≤ gap.
        """
        term, intervals = self.dual.term, self.intervals()
        gap: Num = -ONE
        slopes = []
        for g, (low, high) in zip(self.g, intervals, strict=True):
            gap += g * max(term(low), term(high))
            sag = (term(low) + term(high)) / 2 - term((low + high) / 2)
            require(sag > 0, "an interval has no distinct ends")
            slopes.append(g * sag / ((high - low) / 2))
        if gap < 0:
            return
        if step.proof is None:
            raise Rejected("the corners are not refuted")
        bits = Constraints(len(slopes))  # bit k + 1 is set where uₖ is nearer to its high end
        for combination in step.sums:
            a, c, _ = self.total(combination)
            parts = self.in_frame(a)
            c -= gap * max((size(x) / s for x, s in zip(parts, slopes, strict=True)), default=ZERO)
            weights = {}
            for k, (x, (low, high)) in enumerate(zip(parts, intervals, strict=True)):
                weight = x * (high - low)
                weights[k + 1] = floor(weight + Q(1, 2))
                c -= x * low + max(weight - weights[k + 1], ZERO)  # the most that rounding loses
            bits.at_least(weights, -floor(-c))
        check_infeasible(bits, step.proof)

    def in_frame(self, a: Vector) -> list[Num]:
        """Numbers xₖ with a = Σ xₖ·frameₖ. Projecting is quick, and right if it is orthogonal."""
        parts = [dot(a, f) / dot(f, f) for f in self.frame]
        if combine(zip(parts, self.frame, strict=True)) != a:
            parts = dense(components([a], self.frame, self.sample.d + 1)[0], len(self.frame))
            require(combine(zip(parts, self.frame, strict=True)) == a, "a row leaves the frame")
        return parts


def _dominates(frame: list[Vector], weights: list[Num], level: list[Vector]) -> bool:
    """Whether Σ g·(f·w)² ≥ wᵀ·level·w, for d forms and a positive definite level.

    With u = F·w and H = F·level⁻¹·Fᵀ, the right side is uᵀ·H⁻¹·u. So H − diag(1/g) must be
    positive semidefinite, and it is if each diagonal entry outweighs the rest of its row.
    """
    d = len(frame)
    forms, inner, columns = (
        Matrix.of([dense(row, d) for row in rows], d)
        for rows in (frame, level, transposed(frame, d))
    )
    gram = (forms @ inner.inverse() @ columns).entries()
    for k, g in enumerate(weights):
        row = gram[k * d : (k + 1) * d]
        if row[k] - 1 / g < sum((size(x) for j, x in enumerate(row) if j != k), ZERO):
            return False
    return True


def _quadratic(forms: list[Vector], weights: list[Num], d: int) -> list[Vector]:
    """The matrix Σ g·f·fᵀ."""
    weighted = [scaled(f, g) for f, g in zip(forms, weights, strict=True)]
    return product(transposed(weighted, d), forms, d)
