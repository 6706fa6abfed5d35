"""The fast path: a box that barely reaches l*(w) = 1 leaves a 0/1 problem on its corners."""

import math
from collections.abc import Callable
from typing import TypeVar

from exact.engines import zero_one
from exact.model.constraints import Constraints
from exact.model.costs import Dual
from exact.model.sample import Sample
from exact.numbers.field import ONE, ZERO, Num, Q, floor, rational_near, size
from exact.numbers.vectors import Vector, combine, dot, largest
from exact.proofs import serm
from exact.strategic.serm.propagation import Line, propagate
from exact.strategic.serm.steps import Steps, terms

T = TypeVar("T")


def search_corners(
    sample: Sample, frame: Dual, attempt: Callable[[Vector], T | None]
) -> tuple[T | Steps, str] | None:
    """What `attempt` makes of a corner's direction w, or steps that refute l*(w) = 1; and the
    engine that was used. None if the box is not tight. The frame is orthogonal and full."""
    propagated = propagate(sample, frame)
    if propagated is None:
        return None
    steps, lines = propagated
    axes = {min(line.direction): line for line in lines if len(line.direction) == 1}
    if len(axes) < sample.d or any(len(line.bounds) < 2 for line in axes.values()):
        return None
    low = [axes[k].bounds[1].value for k in range(sample.d)]
    high = [-axes[k].bounds[-1].value for k in range(sample.d)]
    if not all(a < 0 < b for a, b in zip(low, high, strict=True)):
        return None
    steps += [
        serm.Bound(k, side, bound.value, terms(bound.proof))
        for k, line in axes.items()
        for side, bound in line.bounds.items()
    ]
    box = _Corners(frame, low, high)
    if box.gap < 0:
        return [*steps, serm.Corners((), None)], "bounds"
    if box.gap > 1:
        return None
    waiting = sorted((line for line in lines if len(line.direction) > 1), key=_thickness)
    # A thin slab is the likeliest to decide alone, and a lone row has the fastest engines.
    wanted = waiting[:1]
    while True:
        for line in wanted:
            waiting.remove(line)
            box.add(line)
        decision = zero_one.solve(box.bits)
        if decision.witness is None:
            return [*steps, serm.Corners(tuple(box.rows), decision.proof)], decision.route
        u = [(b - a) * (1 if k + 1 in decision.witness else -1) for k, (a, b) in box.intervals]
        found = attempt(combine((x / dot(f, f), f) for x, f in zip(u, frame.forms, strict=True)))
        if found is not None:
            return found, decision.route
        wanted = [line for line in waiting if box.excludes(line, decision.witness)]
        if not wanted:
            return None


def _thickness(line: Line) -> Q:
    if len(line.bounds) < 2:
        return Q(2) ** 4000
    width = -line.bounds[1].value - line.bounds[-1].value
    return rational_near(width / largest(line.direction), 20)


class _Corners:
    """Bit k + 1 says that uₖ is nearer to its high end. The checker's `corners` has the proof."""

    def __init__(self, frame: Dual, low: list[Num], high: list[Num]) -> None:
        self.intervals = list(enumerate(zip(low, high, strict=True)))
        self.low, self.widths = low, [b - a for a, b in zip(low, high, strict=True)]
        self.gap: Num = -ONE
        self.slopes = []
        for g, a, b in zip(frame.g, low, high, strict=True):
            self.gap += g * max(frame.term(a), frame.term(b))
            sag = frame.term(a) + frame.term(b) - 2 * frame.term((a + b) / 2)
            self.slopes.append(g * sag / (b - a))
        self.bits = Constraints(len(low))
        self.rows: list[serm.Sum] = []

    def _state(self, line: Line, bits: Constraints) -> list[serm.Sum]:
        """Add the line's bounds to `bits`, and return their certificate rows."""
        first = self.widths[min(line.direction)]
        ratios = {k + 1: x * self.widths[k] / first for k, x in line.direction.items()}
        rational = {v: x for v, x in ratios.items() if isinstance(x, Q)}
        if len(rational) < len(ratios):
            return []
        multiple = math.lcm(*(int(x.q) for x in rational.values()))
        scale = multiple / first
        corner = sum((x * self.low[k] for k, x in line.direction.items()), ZERO)
        error = self.gap * max(size(x) / self.slopes[k] for k, x in line.direction.items())
        rows: list[serm.Sum] = []
        for side, bound in line.bounds.items():
            weights = {v: side * int((x * multiple).p) for v, x in rational.items()}
            bits.at_least(weights, -floor(scale * (error + side * corner - bound.value)))
            rows.append(terms([(scale * factor, row) for factor, row in bound.proof]))
        return rows

    def add(self, line: Line) -> None:
        self.rows += self._state(line, self.bits)

    def excludes(self, line: Line, true: set[int]) -> bool:
        alone = Constraints(len(self.low))
        self._state(line, alone)
        return not alone.holds(true)
