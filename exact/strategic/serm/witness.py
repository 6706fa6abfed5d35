"""From a direction, or two points on either side of l*(w) = 1, to a classifier."""

from collections.abc import Iterator

import numpy as np

from exact.budget import spend
from exact.errors import InputError
from exact.model.costs import Dual
from exact.model.outcome import dual_values, estimate, misclassified, worth_estimating
from exact.model.sample import Classifier, Sample, Segment
from exact.numbers.field import (
    ONE,
    ZERO,
    Num,
    Q,
    Surd,
    exponent,
    floor,
    radical,
    rational_near,
    root_below,
    sqrt,
)
from exact.numbers.vectors import Vector, combine, difference, dot, largest, scaled
from exact.strategic.serm.ball import best_move, direction
from exact.strategic.serm.polyhedron import as_classifier, unit_row


def _dual_value(dual: Dual, level: Num, bits: int) -> Num:
    return root_below(rational_near(level, bits), bits) if dual.shape == "squares" else level


def _short_between(low: Q, high: Q) -> Q:
    """The decimal with the fewest digits in the middle half of the interval."""
    if low == high:
        return low
    unit = Q(10) ** (exponent(high - low) * 3 // 10 + 2)
    while abs(round((low + high) / 2 / unit) * unit - (low + high) / 2) > (high - low) / 4:
        unit /= 10
    return round((low + high) / 2 / unit) * unit


def with_offset(sample: Sample, w: Vector, bits: int = 64) -> Classifier | None:
    """Find a b that makes w separate the sample. The result is checked exactly."""
    levels = [dual.level(w) for dual in sample.duals]
    free = np.array([dual.infinite(w) for dual in sample.duals])[sample.dual_of]
    bound = ~(free & (sample.wish != 0))
    if worth_estimating(sample):
        scores, error = estimate(sample, Classifier(w, ZERO), dual_values(sample, levels))
        for y in (1, -1):
            mine = bound & (sample.y == y)
            bound &= ~(mine & (y * scores > (y * scores[mine]).min(initial=np.inf) + 2 * error))
    values = [_dual_value(*pair, bits) for pair in zip(sample.duals, levels, strict=True)]
    ends: dict[int, list[Q]] = {1: [], -1: []}
    for i in np.flatnonzero(bound).tolist():
        score = dot(sample.x[i], w) + sample.reach.entry(i) * values[sample.dual_of[i]]
        ends[sample.label(i)].append(-rational_near(score, bits))
    low = max(ends[1]) if ends[1] else min(ends[-1], default=ZERO) - 2
    high = min(ends[-1], default=low + 2)
    if low > high:
        return None
    h = Classifier(w, _short_between(low, high))
    return None if misclassified(sample, h) else h


def rounded(w: Vector, digits: int) -> Vector:
    """w scaled so that its largest weight is ±1, to `digits` decimals."""
    top, unit = largest(w), Q(1, 10**digits)
    return {j: v for j, x in w.items() if (v := floor(x / top / unit + Q(1, 2)) * unit)}


def _approximations(w: Vector, digits: int) -> Iterator[Vector]:
    yield rounded(w, digits)
    yield scaled(w, 1 / largest(w))  # a kernel allows no error


def along(sample: Sample, w: Vector, most_digits: int | None = None) -> Classifier | None:
    """A classifier in direction w or very near it, with short rational numbers if possible.

    Without `most_digits`, w must be known to work, and the precision rises until it does.
    """
    if sample.slack is not None:
        return _normalised(sample, w)
    digits = 2
    while most_digits is None or digits < 4 * most_digits:
        spend(len(sample) / 10)
        for v in _approximations(w, digits):
            if (h := with_offset(sample, v, 64 + 8 * digits)) is not None:
                return h
        digits *= 4
    return None


def _root(sample: Sample, square: Num, *beside: Vector) -> Num | None:
    """√square, if it can be written with the numbers at hand under one radical."""
    if isinstance(square, Surd):
        return None
    root = sqrt(square)
    try:
        radical([root, sqrt(sample.radical), *(x for v in beside for x in v.values())])
    except InputError:
        return None
    return root


def _normalised(sample: Sample, w: Vector) -> Classifier | None:
    """A solution of System (9) in direction w."""
    dual = sample.shared
    assert dual is not None
    w = scaled(w, 1 / largest(w))
    length = _root(sample, dual.level(w), w) if dual.shape == "squares" else dual.level(w)
    if not length or dual.infinite(w):
        return None
    w = scaled(w, 1 / length)
    rows = [unit_row(sample, i) for i in range(len(sample))]
    needs = [(row.c - dot(row.a, w), sample.label(i)) for i, row in enumerate(rows)]
    lows, highs = [c for c, y in needs if y > 0], [-c for c, y in needs if y < 0]
    b = max(lows) if lows else min(highs)
    return Classifier(w, b) if all(b <= high for high in highs) else None


def between(sample: Sample, dual: Dual, inside: Vector, outside: Vector) -> Classifier | Segment:
    """The classifier where the segment crosses l*(w) = 1."""
    d, away = sample.d, difference(outside, inside)

    def at(step: Num) -> Classifier:
        return as_classifier(combine([(1, inside), (step, away)]), d)

    if dual.shape != "squares":
        step: Num = ONE  # Newton's method ends, since the level is convex with finitely many pieces
        while (level := dual.level(w := at(step).w)) > 1:
            step -= (level - 1) / dot(direction(dual, best_move(dual, w)), away)
        return at(step)
    # The level at `step` is a·step² + 2·b·step + c + 1.
    a, c = dual.level(away), dual.level(inside) - 1
    if not c:
        return at(ZERO)
    b = (dual.level(outside) - 1 - a - c) / 2
    # Under `move` the separating directions are an open set, so rounding must succeed at last.
    digits = 2
    while sample.slack is None and (sample.ties == "move" or digits < 100):
        root = root_below(rational_near(b * b - a * c, 8 * digits), 8 * digits)
        w = at((root - b) / a).w
        if (h := along(sample, w if dual.kernel else rounded(w, digits), digits)) is not None:
            return h
        digits *= 4
    exact = _root(sample, b * b - a * c, inside, outside)
    return Segment(at(ZERO), at(ONE)) if exact is None else at((exact - b) / a)
