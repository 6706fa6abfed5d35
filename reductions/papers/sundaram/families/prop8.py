"""Proposition 8 of Sundaram et al.: a metric with SVC = n, but VC = AVC = 1.

The points are the elements 1 … n and their subsets. Each subset has a classifier that is positive
there alone. `cost` runs on numbers here, and on symbols in the proof.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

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


class Element(NamedTuple):
    i: Any


class Subset(NamedTuple):
    holds: Callable[[Any], Any]  # 1 or 0, for an element's i


def cost(p: Element | Subset, q: Element | Subset, differ: Any) -> Any:
    """`differ` is 0 if the two are one point, and otherwise 1."""
    if isinstance(p, Element):
        return differ * (
            between_elements(p.i, q.i) if isinstance(q, Element) else to_subset(p.i, q.holds(p.i))
        )
    return differ * (to_subset(q.i, p.holds(q.i)) if isinstance(q, Element) else BETWEEN_SUBSETS)


def _points(n: int, shape: tuple[int, int]) -> list[tuple[Element | Subset, Any]]:
    """All the points of each kind as one array, with their numbers."""
    i, masks = np.arange(1, n + 1).reshape(shape), np.arange(2**n).reshape(shape)
    return [(Element(i), i), (Subset(lambda j: masks >> (j - 1) & 1), n + 1 + masks)]


def prop8(n: int = 4, ties: str = "move") -> FiniteGame:
    """Proposition 8's game."""
    limits.at_most(LARGEST, n, "n")
    if n < 1:
        raise InputError("n must be at least 1")
    rows, columns = _points(n, (-1, 1)), _points(n, (1, -1))
    costs = np.block([[cost(p, q, a != b) for q, b in columns] for p, a in rows])
    subsets = [
        "{" + ",".join(str(j + 1) for j in range(n) if s >> j & 1) + "}" for s in range(2**n)
    ]
    points = [*map(str, range(1, n + 1)), *subsets]
    return FiniteGame(points, costs.tolist(), [[s] for s in subsets], [[-n, -1], [1, n]], ties)
