"""Proposition 8 of Sundaram et al.: a metric with SVC = n, but VC = AVC = 1.

The points are the elements 1 … n and their subsets. Each subset has a classifier that is positive
there alone. `to_subset` and `between_elements` run on numbers here, and on symbols in the proof.
"""

from typing import Any

import numpy as np

from exact import limits
from exact.errors import InputError
from reductions.problems.learning.finite_game import FiniteGame

LARGEST = 11
BETWEEN_SUBSETS = 1


def to_subset(i: Any, member: Any) -> Any:
    """c(i, s), where `member` is 1 if i ∈ s and 0 if not."""
    return i + 1 - member


def between_elements(i: Any, j: Any) -> Any:
    return i + j


def prop8(n: int = 4, ties: str = "move") -> FiniteGame:
    """Proposition 8's game."""
    limits.at_most(LARGEST, n, "n")
    if n < 1:
        raise InputError("n must be at least 1")
    i, masks = np.arange(1, n + 1)[:, None], np.arange(2**n)
    reach = to_subset(i, masks >> (i - 1) & 1)
    costs = np.block(
        [[between_elements(i, i.T), reach], [reach.T, np.full((2**n, 2**n), BETWEEN_SUBSETS)]]
    )
    np.fill_diagonal(costs, 0)
    subsets = ["{" + ",".join(str(j + 1) for j in range(n) if s >> j & 1) + "}" for s in masks]
    points = [*map(str, range(1, n + 1)), *subsets]
    return FiniteGame(points, costs.tolist(), [[s] for s in subsets], [[-n, -1], [1, n]], ties)
