"""Narrow cones of directions, over which a round dual l*(w) is nearly linear."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from exact.model.costs import Dual
from exact.numbers.field import ONE, ZERO, Num, to_float
from exact.numbers.notation import number
from exact.numbers.vectors import Vector, combine, dot, largest, scaled, sparse


@dataclass(frozen=True)
class Sector:
    """lowⱼ·p ≤ wⱼ ≤ highⱼ·p for each j, where p = peak·w is the greatest |wⱼ|."""

    peak: Vector
    slopes: list[tuple[Num, Num]]

    @classmethod
    def faces(cls, d: int) -> list[Sector]:
        """Every w is in one of these."""
        return [
            cls({k: side}, [(side, side) if j == k else (-ONE, ONE) for j in range(d)])
            for k in range(d)
            for side in (ONE, -ONE)
        ]

    def wall(self, j: int, side: int) -> Vector:
        """The a with a·w ≥ 0 that bounds side·wⱼ from below."""
        return combine([(side, {j: ONE}), (-side * self.slopes[j][side < 0], self.peak)])

    def centre(self) -> Vector:
        return sparse((low + high) / 2 for low, high in self.slopes)

    def widest(self) -> tuple[Num, int]:
        return max((high - low, j) for j, (low, high) in enumerate(self.slopes))

    def halves(self, j: int) -> list[Sector]:
        low, high = self.slopes[j]
        parts = (low, (low + high) / 2), ((low + high) / 2, high)
        return [replace(self, slopes=[*self.slopes[:j], s, *self.slopes[j + 1 :]]) for s in parts]

    def beyond(self, dual: Dual, w: Vector) -> tuple[Num, Vector]:
        """A θ, and a z with z·v ≥ l*(v) throughout the sector that is tightest near w.

        The checker's `beyond` has the proof.
        """
        parts = []
        for f, g in zip(dual.forms, dual.g, strict=True):
            ends = [sorted(a * slope for slope in self.slopes[j]) for j, a in f.items()]
            low, high = (sum(side, ZERO) for side in zip(*ends, strict=True))
            parts += [(g * (low + high), f), (-g * low * high, self.peak)]
        chords = combine(parts)
        square = to_float(dot(chords, scaled(w, 1 / largest(w))))
        theta = number(f"{math.sqrt(square):.7g}") if 0 < square < math.inf else ONE
        return theta, combine([(theta / 2, self.peak), (1 / (2 * theta), chords)])
