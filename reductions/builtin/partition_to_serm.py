"""Theorem 15 of Sundaram, Vullikanti, Xu and Yao (JMLR 24, 2023): Partition → SERM.

For numbers c₁ … c_d, the points on each axis force |wᵢ| ≲ 1/√d, so a unit vector w is nearly
(±1, …, ±1)/√d. The three points on the line through c force c·w ≈ 0.

`gadget` runs on exact numbers here, and on a list of any length in the proof.
"""

import math
from collections.abc import Collection, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from exact.errors import InputError
from exact.numbers.field import Num, Q, sqrt
from reductions.core.chain import chain
from reductions.core.reduction import Reduction, reduction
from reductions.problems.learning.serm import Serm
from reductions.problems.numbers.partition import Partition

if TYPE_CHECKING:
    from reductions.prover.any_count import Direction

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
    d = len(numbers)
    if epsilon is None:
        epsilon = safe_epsilon(Q(d), max(*numbers, 1))
    if epsilon <= 0:
        raise InputError("epsilon must be positive")
    stretch = _stretch(d, norm)
    points: list[tuple[object, ...]] = []
    for kind in kinds(epsilon, situation):
        rest = kind.y, kind.r, {"norm": norm, "scale": kind.scale}
        if kind.on_axes:
            place = kind.multiple * stretch
            points += [({i: place}, *rest) for i in range(d)]
        else:
            points.append(([kind.multiple * c for c in numbers], *rest))
    return Serm(points, cost=norm, dimension=d, slack=epsilon if system9 else None)


def classifier(d: int, side: Collection[int], norm: str = "l2") -> tuple[list[Num], int]:
    weight = 1 / _stretch(d, norm)
    return [weight if i in side else -weight for i in range(d)], OFFSET


def side_of(source: Partition, h: Any) -> set[int]:
    """Any separating w maps back by its signs."""
    w = h["inside"].w if isinstance(h, dict) else h[0]
    return {i for i in range(len(source.numbers)) if w[i] > 0}


def classifier_of_a_partition(step: "Direction", norm: str) -> None:
    from sympy import Eq

    (s,), d = step.solution, step.count
    stretch, name = (step.root(d), "√d") if norm == "l2" else (d, "d")
    w, c = step.define("w", (2 * s - 1) / stretch), step.source["numbers"]
    size = w * w if norm == "l2" else abs(w)
    unit = step.have(f"A partition gives wᵢ = ±1/{name}, so that l*(w) = 1.", Eq(d * size, 1))
    signed = step.have(
        "Then c·w is a multiple of the sides' difference.", Eq(stretch * c * w, 2 * c * s - c)
    )
    level = step.have("That is 0.", Eq(step.total(c * w), 0), step.summed(signed), *step.hypotheses)
    step.conclude(
        f"With b = {OFFSET}, every point is then right.", [w, OFFSET], step.summed(unit), level
    )


def partition_of_a_classifier(step: "Direction", norm: str) -> None:
    from sympy import Eq, Piecewise

    (w, _), c, d = step.solution, step.source["numbers"], step.count
    stretch, name = (step.root(d), "√d") if norm == "l2" else (d, "d")
    unit, *rows = step.hypotheses
    largest, t = step.greatest(c, 1), step.total(c * w)
    epsilon, u = step.define("ε", safe_epsilon(d, largest)), step.define("u", stretch * w)
    level = step.have(
        "Conversely, if every point is right, then |c·w| < ε.", abs(t) < epsilon, *rows
    )
    box = step.have(f"With u = {name}·w, also |uᵢ| < 1 + 2ε.", abs(u) < 1 + 2 * epsilon, *rows)
    s, written = (
        step.define("s", Piecewise((1, u > 0), (0, True))),
        "uᵢ²" if norm == "l2" else "|uᵢ|",
    )
    size, slip = (
        (u * u, d * w * w) if norm == "l2" else (abs(u), d * abs(w)),
        epsilon * (6 + 4 * epsilon),
    )
    gap = step.define("gap", abs(u - (2 * s - 1)))
    near = step.have(
        f"With σ = sgn(u): |uᵢ − σᵢ| ≤ 1 − {written} + ε(6 + 4ε).", gap <= 1 - size[0] + slip, box
    )
    sizes = step.summed(step.have(f"The {written} add up to d·l*(w).", Eq(*size)))
    small = step.have(
        "So Σ|uᵢ − σᵢ| ≤ dε(6 + 4ε).", step.total(gap) <= d * slip, step.summed(near), sizes, unit
    )
    error = c * (2 * s - 1) - stretch * c * w
    each = step.have(
        "|cᵢσᵢ − cᵢuᵢ| ≤ max c·|uᵢ − σᵢ|.", (error <= largest * gap) & (-error <= largest * gap)
    )
    split = step.total(c * (2 * s - 1))
    below = step.have(
        "At the safe ε, summing gives |c·σ| < 1.", abs(split) < 1, step.summed(each), small, level
    )
    step.conclude("c·σ is a whole number, so it is 0, and σ is a partition.", [s], below)


def has_numbers(source: Partition) -> bool:
    return len(source.numbers) >= 1


def theorem(situation: int, norm: str) -> Reduction[Partition, Serm]:
    @reduction(Partition, Serm, precondition=has_numbers, name="thm15")
    def build(source: Partition) -> Serm:
        """Theorem 15's gadget at the safe ε."""
        return gadget(source.numbers, situation=situation, norm=norm)

    build.completeness(partial(classifier_of_a_partition, norm=norm))
    build.soundness(partial(partition_of_a_classifier, norm=norm))
    return build


@reduction(Partition, Partition, name="padding")
def _padding(source: Partition) -> Partition:
    """First pad with zeros, so that the gadget is rational."""
    return Partition(padded(source.numbers))


# Padding adds at most 2√n + 1 ≤ n/8 + 9 zeros.
partition_to_serm = chain(
    _padding,
    theorem(1, "l2"),
    name="partition-to-serm",
    size=lambda n: {"d": n + n / 8 + 9, "n": 2 * n + n / 4 + 21},
)
partition_to_serm.forward(lambda source, side: classifier(len(padded(source.numbers)), side))
partition_to_serm.backward(side_of)
