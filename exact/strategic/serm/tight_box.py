"""The fast path: a box that barely reaches l*(w) = 1 leaves a 0/1 problem on its corners."""

import math
from collections.abc import Callable
from typing import TypeVar

from exact.engines import zero_one
from exact.engines.lattice import common_denominator
from exact.model.constraints import Constraints
from exact.model.costs import Dual
from exact.numbers.field import ONE, ZERO, Num, Q, exponent, floor, rational_near, shortened, size
from exact.numbers.vectors import Vector, combine, dot, largest
from exact.proofs import serm
from exact.strategic.serm.frame import Basis
from exact.strategic.serm.propagation import Line, Star, propagate
from exact.strategic.serm.steps import Steps, terms

T = TypeVar("T")
_HALF = Q(1, 2)
_NARROW = 16  # whole values in a row's range, up to which subset sum takes it


def search_corners(
    star: Star, basis: Basis, attempt: Callable[[Vector], T | None]
) -> tuple[T | Steps, str] | None:
    """What `attempt` makes of a corner's direction w, or steps that refute l*(w) = 1; and the
    engine that was used. None if the box is not tight."""
    propagated = propagate(star)
    if propagated is None:
        return None
    (steps, lines), d = propagated, len(basis.covectors)
    axes = {min(line.direction): line for line in lines if len(line.direction) == 1}
    if len(axes) < d or any(len(line.bounds) < 2 for line in axes.values()):
        return None
    low = [axes[k].bounds[1].value for k in range(d)]
    high = [-axes[k].bounds[-1].value for k in range(d)]
    if not all(a < 0 < b for a, b in zip(low, high, strict=True)):
        return None
    steps += [
        serm.Bound(k, side, bound.value, terms(bound.proof))
        for k, line in axes.items()
        for side, bound in line.bounds.items()
    ]
    box = _Corners(basis.dual, low, high)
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
        w = combine(zip(u, basis.covectors, strict=True))
        found = attempt(w if box.rounded is None else _centred(w, box.rounded, basis))
        if found is not None:
            return found, decision.route
        wanted = [line for line in waiting if box.excludes(line, decision.witness)]
        if not wanted:
            return None


def _centred(w: Vector, slab: Line, basis: Basis) -> Vector:
    """Noise moves a corner off a thin slab. This is the nearest point midway, for l*(w) = 2."""
    thinness = rational_near(_thickness(slab) / size(dot(basis.dual.forms[0], w)), 2)
    bits = 64 - 2 * min(exponent(thinness), 0)

    def short(v: Vector) -> Vector:
        return {j: shortened(x, bits) for j, x in v.items()}

    direction, w = short(slab.direction), short(w)
    normal = combine((x, basis.dual.forms[k]) for k, x in direction.items())
    across = short(combine((x, basis.covectors[k]) for k, x in direction.items()))
    miss = slab.bounds[1].value - slab.bounds[-1].value - dot(normal, w)
    return short(combine([(ONE, w), (miss / dot(normal, across), across)]))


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
        self.rounded: Line | None = None  # the first slab whose weights were only nearly whole

    def _scale(self, line: Line, weights: Vector, error: Num) -> Num | None:
        """A factor that makes the weights whole; or nearly whole, if that keeps a slab narrow."""
        first = self.widths[min(weights)]
        ratios = [x / first for x in weights.values()]
        rational = [x for x in ratios if isinstance(x, Q)]
        whole = None
        if len(rational) == len(ratios):
            whole = math.lcm(*(int(x.q) for x in rational)) / first
        if len(line.bounds) < 2:
            return whole
        width = 2 * error - line.bounds[1].value - line.bounds[-1].value
        if width <= 0 or (whole is not None and whole * width < _NARROW):
            return whole
        top = largest(weights)
        thinness = rational_near(width / top, 20)
        bits = 32 - min(exponent(thinness), 0)
        shares = [shortened(x / top, bits) for x in weights.values()]
        count = common_denominator(shares, thinness)
        misses = sum((abs(count * x - round(count * x)) for x in shares), ZERO)
        if count and count * thinness < _NARROW and 2 * misses < 1:
            return shortened(count / top, bits)
        return whole

    def _state(self, line: Line, bits: Constraints) -> tuple[list[serm.Sum], bool]:
        """Add the line's bounds to `bits`. Return their certificate rows, and if any is rounded."""
        weights = {k: x * self.widths[k] for k, x in line.direction.items()}
        error = self.gap * max(size(x) / self.slopes[k] for k, x in line.direction.items())
        if (scale := self._scale(line, weights, error)) is None:
            return [], False
        corner = sum((x * self.low[k] for k, x in line.direction.items()), ZERO)
        rows, rounded = [], False
        for side, bound in line.bounds.items():
            whole, factor = {}, side * scale
            slack = scale * (error + side * corner - bound.value)
            for k, x in weights.items():
                whole[k + 1] = floor((weight := x * factor) + _HALF)
                if weight != whole[k + 1]:
                    slack, rounded = slack + max(weight - whole[k + 1], ZERO), True
            bits.at_least(whole, -floor(slack))
            rows.append(terms([(scale * factor, row) for factor, row in bound.proof]))
        return rows, rounded

    def add(self, line: Line) -> None:
        rows, rounded = self._state(line, self.bits)
        self.rows += rows
        if rounded and self.rounded is None:
            self.rounded = line

    def excludes(self, line: Line, true: set[int]) -> bool:
        alone = Constraints(len(self.low))
        self._state(line, alone)
        return not alone.holds(true)
