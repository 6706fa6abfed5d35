"""Finish a case of branch and bound by listing, in arrays, every choice that its slacks allow.

Near the end of a search the bound has little to spare, so few sets of bits can leave their better
values. Listing a thousand of them costs less than one linear program.
"""

from typing import NamedTuple

import numpy as np

from exact import limits
from exact.engines.row_matrix import Box, Integers, Mask, RowMatrix, RowSum
from exact.numbers.vectors import Indices

_TEMPERATURES = np.array([0, 1, 2, 4, 8, 16], float)
_CELLS = limits.SWEEP_CELLS // 8  # past this the arrays leave the cache, and branching is quicker


class Swept(NamedTuple):
    """With `order`, no choice survives it. With `ones`, this one did. With neither, too many."""

    work: float
    order: tuple[int, ...] | None = None
    ones: Mask | None = None


def log_choices(total: RowSum, box: Box) -> float:
    """Chernoff's bound on the logarithm of how many choices of the free bits meet the sum."""
    costs = (np.abs(total.gains[box.free]) / (total.slack + 1)).astype(float)
    bounds = _TEMPERATURES + np.log1p(np.exp(-np.outer(_TEMPERATURES, costs))).sum(axis=1)
    return float(bounds.min())


def sweep(matrix: RowMatrix, total: RowSum, box: Box) -> Swept:
    """For a program with no reals."""
    free = np.flatnonzero(box.free)
    free = free[np.argsort(-np.abs(total.gains[free]), kind="stable")]
    slacks, gains = _tight_rows(matrix, total, box, free)
    if (slacks < 0).any():
        return Swept(3, ())
    if not len(slacks):
        return Swept(3, ones=box.ones)
    # For each bit and row, what the values 0 and 1 cost.
    losses = np.stack([np.maximum(gains, 0), np.maximum(-gains, 0)], axis=2)
    if losses.dtype == object:
        shifts = np.array([max(s.bit_length() - limits.SWEEP_BITS, 0) for s in slacks], object)
        slacks, losses = slacks >> shifts, np.minimum(losses >> shifts[:, None], 2**62)
    states, work = slacks.astype(np.int64)[:, None], 5.0
    survivors: list[Indices] = []
    for loss in losses.astype(np.int64)[..., None]:
        if states.size > _CELLS:
            return Swept(work)
        work += 0.4 + states.size / 4000
        both = (states[:, None, :] - loss).reshape(len(states), -1)
        survivors.append(np.flatnonzero(both.min(axis=0) >= 0))
        states = both.take(survivors[-1], axis=1)
        if not states.size:
            return Swept(work, tuple((free[: len(survivors)] + 1).tolist()))
    # The choice that has most to spare in the sum is likely to be the best for an objective too.
    ones, state = box.ones.copy(), int(states[0].argmax())
    for level in reversed(range(len(free))):
        width = len(survivors[level - 1]) if level else 1
        ones[free[level]], state = divmod(int(survivors[level][state]), width)
    return Swept(work, ones=ones)


def _tight_rows(
    matrix: RowMatrix, total: RowSum, box: Box, free: Indices
) -> tuple[Integers, Integers]:
    """The slacks of the sum and of each row's ends that can still fail, and each bit's gains."""
    fixed, weights = matrix.exact[:, box.ones].sum(axis=1), matrix.exact[:, free]
    gains = np.vstack([total.gains[free], weights, -weights])
    ends = np.concatenate([fixed - box.lows, box.highs - fixed])
    slacks = np.maximum(gains, 0).sum(axis=1)
    slacks[0] = total.slack
    slacks[1:] += ends
    tight = np.abs(gains).sum(axis=1) > slacks
    return slacks[tight], gains[tight].T
