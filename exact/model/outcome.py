"""The outcome rule: the label that each agent ends with after its best response."""

import numpy as np

from exact.model.sample import Classifier, Sample
from exact.numbers.field import Num, rational_near, root_below, sign, to_float
from exact.numbers.vectors import Floats, Indices, dot, floats

# Below this many points, exact arithmetic costs less than a floating-point first pass.
_FEW = 24
_TINY = 1e-150


def estimate(sample: Sample, h: Classifier, duals: Floats) -> tuple[Floats, float]:
    """w·x + b + reach·dual for each agent in doubles, with a bound on the error.

    A score is a sum of d + 2 products of doubles that are each within 2^-50 of their exact
    values, so in any order it is off by less than (d + 20)·2^-52 times the sum of the terms'
    sizes. _TINY covers underflow. Overflow makes the bound infinite.
    """
    w, b = floats(h.w, sample.d), to_float(h.b)
    with np.errstate(all="ignore"):
        scores = sample.x.image @ w + b + sample.reach.image[:, 0] * duals
        size = (sample.x.magnitudes + _TINY) @ (abs(w) + _TINY) + abs(b)
        size += (sample.reach.magnitudes[0] + _TINY) * (duals.max() + _TINY)
    return scores, float(size) * (sample.d + 20) * 2.0**-50 if size < 1e300 else np.inf


def dual_values(sample: Sample, levels: list[Num]) -> Floats:
    """Each agent's l*(w) as a double, from the levels of the sample's duals."""
    values = [
        root_below(rational_near(level, 60), 60) if dual.shape == "squares" else level
        for dual, level in zip(sample.duals, levels, strict=True)
    ]
    return np.array([to_float(value) for value in values], dtype=float)[sample.dual_of]


def worth_estimating(sample: Sample) -> bool:
    return len(sample) > _FEW and (sample.d <= 1000 or len(sample) > 4 * sample.d)


def _sign_of_sum(s: Num, reach: Num, level: Num, squared: bool) -> int:
    """sgn(s + reach·l*), where l* is `level` or its root."""
    if not squared:
        return sign(s + reach * level)
    left, right = sign(s), sign(reach) * sign(level)
    if left * right >= 0:
        return left or right
    return left * sign(s * s - reach * reach * level)


def outcomes(sample: Sample, h: Classifier) -> Indices:
    """+1 iff w·x + b + r·l*(w) ≥ 0, up to the tie rule."""
    levels = [dual.level(h.w) for dual in sample.duals]
    result = np.zeros(len(sample), dtype=np.intp)
    if worth_estimating(sample):
        scores, error = estimate(sample, h, dual_values(sample, levels))
        result[scores > error], result[scores < -error] = 1, -1
    free = np.array([dual.infinite(h.w) for dual in sample.duals])[sample.dual_of]
    result = np.where(free & (sample.wish != 0), sample.wish, result)
    for i in np.flatnonzero(result == 0).tolist():
        level, reach = levels[sample.dual_of[i]], sample.reach.entry(i)
        squared = sample.dual(i).shape == "squares"
        side = _sign_of_sum(dot(sample.x[i], h.w) + h.b, reach, level, squared)
        if not side and sample.wish[i] > 0 and level:
            side = {"move": 1, "stay": -1, "worst": -sample.label(i)}[sample.ties]
        result[i] = side or 1
    return result


def misclassified(sample: Sample, h: Classifier) -> list[int]:
    return list(np.flatnonzero(outcomes(sample, h) != sample.y).tolist())
