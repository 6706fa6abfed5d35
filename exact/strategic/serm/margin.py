"""Among classifiers with the same errors, one that is likely to do well on new agents."""

import numpy as np

from exact.budget import spend
from exact.model.sample import Classifier, Sample
from exact.numbers.vectors import Floats, floats
from exact.strategic.serm.float_search import Guide
from exact.strategic.serm.witness import with_offset

_FLOOR = 0.01  # the part of the margin that even the nearest agent keeps
_STEPS = 200


def widened(sample: Sample, h: Classifier) -> Classifier:
    """`h` separates the sample. So does the result, which is `h` if no wider one is found.

    It minimises a support vector machine's squared hinge loss on standardised features, with
    every agent kept on its side. The widest empty band would let a few outliers set the direction.
    """
    if not h.w or (sample.y == sample.y[0]).all():
        return h
    with np.errstate(all="ignore"):
        guide = Guide(sample)
        w = _soft_margin(guide, floats(h.w, sample.d))
        if w is None:
            return h
        candidates = [guide.exact(w, digits) for digits in (6, 17)]
    for direction in candidates:
        if wider := with_offset(sample, direction):
            return wider
    return h


def _soft_margin(guide: Guide, start: Floats) -> Floats | None:
    """Works in v = (weights in the guide's basis, offset)."""
    from scipy.optimize import minimize

    centred = (guide.x - guide.centre) @ guide.basis
    # Under one cost, the offset absorbs the part of the reach that all agents share.
    reach = guide.reach - guide.middle if guide.lead >= 0 else guide.reach

    def rows(v: Floats) -> Floats:
        """The margins are rows·v, and the rows are also their gradients."""
        spend(1 + len(reach) / 1000)
        moves = guide.moves(guide.basis @ v[:-1]) @ guide.basis
        reached = centred + reach[:, None] * moves[guide.sample.dual_of]
        return np.asarray(np.c_[reached, np.ones(len(reach))] * guide.y[:, None])

    def loss(v: Floats) -> tuple[float, Floats]:
        """Divided by the number of agents, which keeps the solver's first steps short."""
        gradients, weights = rows(v), np.r_[v[:-1], 0]
        shortfall = np.maximum(0, 1 - gradients @ v)
        value = weights @ weights / 2 + shortfall @ shortfall
        return value / len(reach), (weights - 2 * shortfall @ gradients) / len(reach)

    if not (np.isfinite(guide.basis).all() and np.isfinite(start).all()):
        return None
    v = np.linalg.lstsq(guide.basis, start)[0]
    v = np.r_[v / (np.linalg.norm(v) or 1.0), 0]
    sides = {"type": "ineq", "fun": lambda v: rows(v) @ v - _FLOOR, "jac": rows}
    options = {"maxiter": _STEPS, "ftol": 1e-9}
    v = minimize(loss, v, method="SLSQP", jac=True, constraints=sides, options=options).x
    w = guide.basis @ v[:-1]
    return w if np.isfinite(w).all() else None
