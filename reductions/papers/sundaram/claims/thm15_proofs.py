"""Theorem 15 for every d, from the same definition that the generator runs.

With l*(w) = 1, a point on axis i sees only u = √d·wᵢ, and a point on the line through c sees only
t = c·w. So each lemma has a few real unknowns, whatever d is.
"""

from typing import Any

import z3

from reductions.builtin import partition_to_serm as thm15
from reductions.verifier.lemmas import Lemma

d, M, epsilon, u, t, b = z3.Reals("d M ε u t b")
TRUSTED = [
    "scaling (w, b) to l*(w) = 1 keeps every outcome, and w = 0 gives all points one label",
    "inequalities that hold for each i may be summed over i",
]


def rows(situation: int, u: Any, t: Any, b: Any, closed: bool = False) -> Any:
    """The outcome rule at l*(w) = 1; `closed` makes it System (9)."""
    conditions = []
    for kind in thm15.kinds(epsilon, situation):
        score = kind.multiple * (u if kind.on_axes else t) + b + kind.r / kind.scale
        negative = score <= -epsilon if closed else score < 0
        conditions += [kind.scale > 0, score >= 0 if kind.y > 0 else negative]
    return z3.And(conditions)


def _completeness(situation: int, closed: bool) -> Lemma:
    return Lemma(
        f"A partition gives uᵢ = ±1 and c·w = 0. With b = {thm15.OFFSET}, every point is then "
        "right.",
        [epsilon > 0, u * u == 1],
        rows(situation, u, 0, thm15.OFFSET, closed),
    )


def _stretch(norm: str) -> tuple[Any, list[Any]]:
    root = z3.Real("√d")
    return (root, [root > 0, root * root == d]) if norm == "l2" else (d, [])


def reduction_lemmas(situation: int, norm: str) -> list[Lemma]:
    stretch, defined = _stretch(norm)
    name = "√d" if norm == "l2" else "d"
    term, written = (u * u, "uᵢ²") if norm == "l2" else (z3.Abs(u), "|uᵢ|")
    s, error, c = z3.If(u > 0, 1, -1), z3.Real("error"), z3.Real("c")
    slip = epsilon * (6 + 4 * epsilon)
    safe = [d >= 1, M >= 1, epsilon == thm15.safe_epsilon(d, M), *defined]
    lemmas = [
        Lemma("ε is positive.", safe, epsilon > 0),
        _completeness(situation, closed=False),
        Lemma(
            f"Conversely, let every point be right, with u = {name}·w. Then |c·w| < ε and |uᵢ| "
            "< 1 + 2ε.",
            [epsilon > 0, rows(situation, u, t, b)],
            z3.And(z3.Abs(t) < epsilon, z3.Abs(u) < 1 + 2 * epsilon),
        ),
        Lemma(
            f"With s = sgn(u): |uᵢ − sᵢ| ≤ 1 − {written} + ε(6 + 4ε). Since Σ{written} = d, "
            "this sums to Σ|uᵢ − sᵢ| ≤ dε(6 + 4ε).",
            [epsilon > 0, z3.Abs(u) < 1 + 2 * epsilon],
            z3.Abs(u - s) <= 1 - term + slip,
        ),
        Lemma(
            "|cᵢsᵢ − cᵢuᵢ| ≤ max c·|uᵢ − sᵢ|, which sums to |c·s − c·u| ≤ max c·dε(6 + 4ε).",
            [c >= 0, c <= M],
            z3.Abs(c * s - c * u) <= M * z3.Abs(u - s),
        ),
        Lemma(
            f"At the safe ε, c·s is within that of {name}·(c·w), and so |c·s| < 1.",
            [*safe, z3.Abs(t) < epsilon, z3.Abs(error) <= M * d * slip],
            z3.Abs(stretch * t + error) < 1,
        ),
    ]
    if situation == 2:
        kinds = thm15.kinds(epsilon, 2)
        ordered = [n.r >= p.r for n in kinds if n.y < 0 for p in kinds if p.y > 0]
        lemmas.append(Lemma("At the safe ε, min⁻ ≥ max⁺.", safe, z3.And(ordered)))
    return lemmas


def system9_lemmas() -> list[Lemma]:
    return [
        _completeness(1, closed=True),
        Lemma(
            "Conversely, the rows of System (9) force c·w = 0 and uᵢ² ≤ 1, for any ε.",
            [epsilon > 0, rows(1, u, t, b, closed=True)],
            z3.And(t == 0, u * u <= 1),
        ),
    ]


def near_miss_lemmas() -> list[Lemma]:
    k, v = z3.Reals("k v")
    direction = [u > 0, u * u + v * v == 2, k * u + (k + 1) * v == 0]
    return [
        Lemma(
            "For any ε > 0 and k ≥ 1/(2ε), the unit vector w along (k + 1, −k) with b = −2 "
            "separates the gadget of (k, k + 1), which has no partition.",
            [epsilon > 0, k >= 1, 2 * k * epsilon >= 1, *direction],
            z3.And([rows(1, each, 0, thm15.OFFSET) for each in (u, v)]),
        )
    ]
