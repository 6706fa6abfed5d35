"""Theorem 15 for every d. The goal is computed from the function that the generator runs."""

from itertools import product
from typing import Any

import sympy
import z3

from reductions.builtin import partition_to_serm as thm15
from reductions.core.reduction import Proof, reduction
from reductions.problems.learning.serm import Serm
from reductions.problems.numbers.partition import Partition
from reductions.prover import any_count
from reductions.prover.any_count import Direction
from reductions.prover.goals import Side
from reductions.prover.interpreter import AnyPositive
from reductions.prover.lemmas import Lemma
from reductions.prover.samples import Sample
from reductions.prover.smt import Formula

ANY_EPSILON: Any = AnyPositive("ε")


def reduction_proof(situation: int, norm: str) -> Proof:
    also: any_count.Claims = (
        {"At the safe ε, min⁻ ≥ max⁺.": _essentially_adversarial} if situation == 2 else {}
    )
    return any_count.prove(thm15.theorem(situation, norm), also=also)


def _essentially_adversarial(target: Side) -> Formula:
    assert isinstance(target, Sample)
    pairs = product(target.agents, repeat=2)
    return sympy.And(*(a.r >= b.r for a, b in pairs if a.y < 0 < b.y))


def _system9(source: Partition) -> Serm:
    return thm15.gadget(source.numbers, ANY_EPSILON, system9=True)


def _signs_of_a_tight_vector(step: Direction) -> None:
    (w, _), c, root = step.solution, step.source["numbers"], step.root(step.count)
    unit, *rows = step.hypotheses
    u = step.define("u", root * w)
    tight = step.have(
        "With u = √d·w, the rows force c·w = 0.", sympy.Eq(step.total(c * w), 0), *rows
    )
    within = step.have("They also force uᵢ² ≤ 1, for any ε.", u * u <= 1, *rows)
    squares = step.summed(step.have("uᵢ² = d·wᵢ².", sympy.Eq(u * u, step.count * w * w)))
    slack = step.define("slack", 1 - u * u)
    sums = step.summed(step.have("Let slackᵢ = 1 − uᵢ².", sympy.Eq(slack, 1 - u * u)))
    none = step.have("These add up to 0.", sympy.Eq(step.total(slack), 0), sums, squares, unit)
    s, largest = step.define("s", sympy.Piecewise((1, u > 0), (0, True))), step.greatest(c, 1)
    near = step.have(
        "With sᵢ = 1 where uᵢ > 0: |uᵢ − (2sᵢ − 1)| ≤ slackᵢ.",
        abs(u - (2 * s - 1)) <= slack,
        within,
    )
    error = c * (2 * s - 1) - root * c * w
    each = step.have(
        "So cᵢ(2sᵢ − 1) is within max c·slackᵢ of cᵢuᵢ.",
        (error <= largest * slack) & (-error <= largest * slack),
        near,
    )
    step.conclude("Summing shows that s is a partition.", [s], step.summed(each), none, tight)


def system9_proof() -> Proof:
    rule = reduction(Partition, Serm, precondition=thm15.has_numbers)(_system9)
    rule.completeness(lambda step: thm15.classifier_of_a_partition(step, "l2"))
    rule.soundness(_signs_of_a_tight_vector)
    return any_count.prove(rule)


def near_miss_lemmas() -> list[Lemma]:
    """With l*(w) = 1, a point on an axis sees only that coordinate of √2·w, which is u or v."""
    k, u, v, epsilon = z3.Reals("k u v ε")
    rows = []
    for kind in thm15.kinds(epsilon, 1):
        for seen in (u, v) if kind.on_axes else (0,):
            score = kind.multiple * seen + thm15.OFFSET + kind.r / kind.scale
            rows.append(score >= 0 if kind.y > 0 else score < 0)
    direction = [u > 0, u * u + v * v == 2, k * u + (k + 1) * v == 0]
    return [
        Lemma(
            "For any ε > 0 and k ≥ 1/(2ε), the unit vector w along (k + 1, −k) with b = −2 "
            "separates the gadget of (k, k + 1), which has no partition.",
            [epsilon > 0, k >= 1, 2 * k * epsilon >= 1, *direction],
            z3.And(rows),
        )
    ]
