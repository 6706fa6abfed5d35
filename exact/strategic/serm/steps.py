"""The solver's reasoning as certificate steps (docs/certificates.md)."""

import math
from collections.abc import Iterator
from typing import TypeAlias

from exact.engines.simplex import Combination
from exact.model.sample import Classifier, Segment
from exact.numbers.field import Q
from exact.numbers.vectors import Vector
from exact.proofs import serm
from exact.proofs.decision import Decision

Steps: TypeAlias = list[serm.Step]
SermDecision: TypeAlias = Decision[Classifier | Segment, serm.Refutation]

_ABOUT_AN_AGENT = (serm.Point, serm.Reach, serm.OwnKernel)


def pairs(v: Vector) -> serm.Pairs:
    return tuple(v.items())


def terms(combination: Combination) -> serm.Sum:
    return tuple([serm.Term(factor, row.name) for factor, row in combination])


def close(farkas: Combination) -> serm.Close:
    """Whole multipliers are shorter, and quicker to check."""
    scale = math.lcm(*(int(factor.q) for factor, _ in farkas if isinstance(factor, Q)))
    return serm.Close(terms([(factor * scale, row) for factor, row in farkas]))


def points_named(proof: serm.Refutation) -> list[int]:
    """The agents that a refutation uses. They cannot all be right, whatever the others do."""
    if isinstance(proof, serm.ByPart):
        return [proof.points[i] for i in points_named(proof.proof)]
    if isinstance(proof, serm.ByCone):
        trees = [proof.cone]
    else:
        trees = [proof.unit, proof.still or (), *(proof.free or ())]
    return sorted({i for tree in trees for i in _named(tree)})


def _named(tree: serm.Tree) -> Iterator[int]:
    used: list[serm.Term] = []
    for step in tree:
        if isinstance(step, (serm.Close, serm.Bound, serm.Lemma, serm.Touch)):
            used += step.terms
        elif isinstance(step, serm.Corners):
            used += [term for each in step.sums for term in each]
        elif isinstance(step, (serm.Move, serm.Beyond)):
            yield step.agent
    for _, row in used:
        if isinstance(row, _ABOUT_AN_AGENT):
            yield row.agent
