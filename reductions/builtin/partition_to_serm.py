"""Theorem 15 of Sundaram, Vullikanti, Xu and Yao (JMLR 24, 2023): Partition → SERM.

For numbers c₁ … c_d, the points on each axis force |wᵢ| ≲ 1/√d, so a unit vector w is nearly
(±1, …, ±1)/√d. The three points on the line through c force c·w ≈ 0.

`kinds` and `safe_epsilon` run on exact numbers here, and on symbols in the proof.
"""

import math
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from exact.errors import InputError
from exact.model.costs import Cost, Seminorm
from exact.numbers.field import Num, Q, sqrt
from exact.numbers.vectors import Vector, scaled, sparse
from reductions.core.reduction import built_in
from reductions.problems.learning.serm import Agent, Serm
from reductions.problems.numbers.partition import Partition

OFFSET = -2


class Kind(NamedTuple):
    """The points multiple·√d·eᵢ, one for each axis, or else the one point multiple·c."""

    on_axes: bool
    multiple: Any
    y: int
    r: Any
    scale: Any  # of the cost


def kinds(epsilon: Any, situation: int) -> list[Kind]:
    one = epsilon * 0 + 1  # in the same kind of number as ε
    first = [
        Kind(True, 2, 1, 4 * one, one),
        Kind(True, 1, -1, 1 - epsilon, one),
        Kind(False, 1, 1, 2 * one, one),
        Kind(False, 2, -1, 2 - epsilon, one),
        Kind(False, 3, 1, 2 * one, one),
    ]
    # Situation 2 shrinks each positive's reward and cost together, which keeps its reach.
    second = [k._replace(r=one / 2, scale=one / (2 * k.r)) if k.y > 0 else k for k in first]
    return first if situation == 1 else second


def safe_epsilon(d: Any, largest: Any) -> Any:
    """The paper leaves ε open. This one is proved to keep every NO instance inseparable."""
    return 1 / (8 * d * largest)


def padded(numbers: Sequence[int]) -> list[int]:
    """With zeros until the length is a square, so that √d is whole."""
    side = math.isqrt(max(len(numbers), 1) - 1) + 1
    return [*numbers, *[0] * (side * side - len(numbers))]


def _stretch(d: int, norm: str) -> Num:
    """The dual norm of (±1, …, ±1)."""
    return sqrt(d) if norm == "l2" else Q(d)


def gadget(
    numbers: Sequence[int],
    epsilon: Q | None = None,
    situation: int = 1,
    norm: str = "l2",
    system9: bool = False,
) -> Serm:
    """The 2d + 3 points. With the ℓ∞ cost, d stands in for √d.

    >>> gadget([25, 26]).points[0]
    ((2*sqrt(2), 0), 1, 4)
    """
    if situation not in (1, 2) or norm not in ("l2", "linf"):
        raise InputError("Theorem 15 has the situations 1 and 2, and the costs l2 and linf")
    d, c = len(numbers), sparse(map(Q, numbers))
    if epsilon is None:
        epsilon = safe_epsilon(Q(d), max(*numbers, 1))
    if epsilon <= 0:
        raise InputError("epsilon must be positive")
    stretch, agents = _stretch(d, norm), []
    for kind in kinds(epsilon, situation):
        places: list[Vector] = [{i: stretch} for i in range(d)] if kind.on_axes else [c]
        cost = Cost(Seminorm(norm), kind.scale)
        agents += [Agent(scaled(x, kind.multiple), kind.y, kind.r, cost) for x in places]
    return Serm(agents, cost=norm, dimension=d, slack=epsilon if system9 else None)


def classifier(d: int, side: Collection[int], norm: str = "l2") -> tuple[list[Num], int]:
    weight = 1 / _stretch(d, norm)
    return [weight if i in side else -weight for i in range(d)], OFFSET


def side_of(source: Partition, h: Any) -> set[int]:
    """Any separating w maps back by its signs."""
    w = h["inside"].w if isinstance(h, dict) else h[0]
    return {i for i in range(len(source.numbers)) if w[i] > 0}


# Padding adds at most 2√n + 1 ≤ n/8 + 9 zeros.
@built_in(Partition, Serm, lambda n: {"d": n + n / 8 + 9, "n": 2 * n + n / 4 + 21})
def partition_to_serm(source: Partition) -> Serm:
    """Theorem 15's gadget at the safe ε, padded with zeros so that it is rational."""
    return gadget(padded(source.numbers))


partition_to_serm.forward(lambda source, side: classifier(len(padded(source.numbers)), side))
partition_to_serm.backward(side_of)
