"""A good classifier to start from: minimise smooth losses that come ever closer to 0/1."""

from collections.abc import Iterator

import numpy as np

from exact.budget import spend
from exact.numbers.vectors import Floats, Indices
from exact.strategic.serm.float_search import Guide


def best_threshold(scores: Floats, y: Indices) -> tuple[int, float]:
    """The fewest errors of `scores ≥ threshold`, and that threshold."""
    order = np.argsort(scores)
    ranked = np.r_[scores[order[0]] - 1, scores[order], scores[order[-1]] + 1]
    errors = np.r_[0, np.cumsum(y[order])] + (y < 0).sum()
    errors[~(np.diff(ranked) > 1e-9 * abs(ranked[1:]))] = len(y) + 1
    cut = int(errors.argmin())
    return int(errors[cut]), float(ranked[cut] + ranked[cut + 1]) / 2


def descend(guide: Guide) -> Iterator[Floats]:
    """Directions w: first for the logistic loss, then for sigmoids."""
    from scipy.optimize import minimize
    from scipy.special import expit

    y, dual_of = guide.y, guide.sample.dual_of

    def loss(v: Floats, bounded: bool) -> tuple[float, Floats]:
        spend(1 + len(y) / 1000)
        w = guide.basis @ v[:-1]
        margins = y * (guide.scores(w) - guide.centre @ w + v[-1])
        chance = expit(-margins)
        values = chance if bounded else np.logaddexp(0, -margins)
        pull = -y * (chance * (1 - chance) if bounded else chance)
        moves = guide.moves(w)
        by_cost = np.bincount(dual_of, pull * guide.reach, len(moves))
        slope = pull @ guide.x - pull.sum() * guide.centre + by_cost @ moves
        return float(values.sum()), np.r_[slope @ guide.basis, pull.sum()]

    v = np.r_[(y - y.mean()) @ guide.x @ guide.basis / len(y), 0]
    for stage in range(4):
        options = {"maxiter": 30 if len(y) > 1000 else 12}
        v = minimize(loss, v, (stage > 0,), "L-BFGS-B", jac=True, options=options).x
        yield guide.basis @ v[:-1]
        v = v * 2 if stage else v
