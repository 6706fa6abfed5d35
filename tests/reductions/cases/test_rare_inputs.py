"""Faults that only a rare kind of input shows."""

from fractions import Fraction
from random import Random

import networkx as nx
import pytest

from reductions import reduction, verify
from reductions.problems import (
    CircuitSat,
    Csp,
    ExactCoverBy3Sets,
    LeastErrorHalfspace,
    MaxCut,
    Qubo,
    SetCover,
    SetSplitting,
    SparseRegression,
    SteinerTree,
    SubsetSum,
    ThreeDimensionalMatching,
    ThreePartition,
    VertexCover,
)


@reduction(Qubo, Qubo)
def whole_terms(source):
    return Qubo({pair: int(weight) for pair, weight in source.terms.items()}, source.bound)


@reduction(MaxCut, MaxCut)
def whole_bound(source):
    return MaxCut(source.graph, int(source.k))


@reduction(VertexCover, SetCover)
def joined_names(source):
    name = {(u, v): f"{u}{v}" for u, v in source.graph.edges}
    stars = [[name[e] for e in name if v in e] for v in source.graph]
    return SetCover(list(name.values()), stars, source.k)


@reduction(ExactCoverBy3Sets, SubsetSum)
def decimal_digits(source):
    digit = {e: 10**i for i, e in enumerate(source.universe)}
    return SubsetSum([sum(map(digit.get, each)) for each in source.sets], sum(digit.values()))


@reduction(SetSplitting, SetSplitting)
def narrowed_sets(source):
    return SetSplitting(source.universe, [each[:6] for each in source.sets])


@pytest.mark.parametrize(
    "faulty", [whole_terms, whole_bound, joined_names, decimal_digits, narrowed_sets]
)
def test_it_is_refuted(faulty):
    (verdict,) = verify(faulty, jobs=1)
    assert verdict.failure in ("yes-to-no", "no-to-yes")


@pytest.mark.parametrize(
    ("kind", "is_rare"),
    [
        (CircuitSat, lambda p: max(map(len, p.gates)) > 4),
        (Csp, lambda p: p.domain > 4),
        (LeastErrorHalfspace, lambda p: max(p.positives[0]) > 2**53),
        (SparseRegression, lambda p: max(p.columns[0]) > 2**53),
        (SteinerTree, lambda p: len(set(p.terminals)) < len(p.terminals)),
        (SteinerTree, lambda p: isinstance(p.k, Fraction)),
        (SteinerTree, lambda p: not nx.is_connected(p.graph) and p.k > 3 * len(p.graph)),
        (ThreeDimensionalMatching, lambda p: len(p.points) > 11 and p.n == 2),
        (ThreePartition, lambda p: sum(p.numbers) % (len(p.numbers) // 3)),
    ],
)
def test_a_problem_s_own_cases_have_it(kind, is_rare):
    rng = Random(0)
    assert any(is_rare(kind.random_case(rng, size)) for size in [2, 3, 4, 5] * 50)
