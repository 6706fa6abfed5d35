import random
from fractions import Fraction
from itertools import product

import networkx as nx
import numpy as np
import pytest
from brute_force import BRUTE_FORCE
from helpers import decided, modelled_problems, random_instance, small_instances

from reductions import InputError, check, solve
from reductions.core.problem import bound_of, without_bound
from reductions.formats.instances import from_json, to_json
from reductions.problems import (
    Clique,
    Coloring,
    Exact3Sat,
    MaxCut,
    Sat,
    Serm,
    SteinerTree,
    ThreeDimensionalMatching,
    VertexCover,
    all_problems,
)

KINDS = modelled_problems()


def instances(kind):
    rng = random.Random(0)
    small = small_instances(kind, 2)
    drawn = [random_instance(kind, rng, size) for size in [2, 3, 4, 5] * 8]
    if kind is Exact3Sat:  # a NO needs eight clauses
        drawn.append(kind(3, list(product((1, -1), (2, -2), (3, -3)))))
    return rng.sample(small, min(len(small), 25)) + drawn


@pytest.mark.parametrize("name", KINDS)
def test_all_three_questions_agree_with_brute_force(name):
    answers = set()
    for problem in instances(KINDS[name]):
        values, sign = BRUTE_FORCE[name](problem)
        if sign:
            bound = getattr(problem, bound_of(type(problem)).field)
            values = [x for x in values if sign * (x - bound) >= 0]
            free = without_bound(problem)
            reached = BRUTE_FORCE[name](free)[0]
            assert decided(free).optimum == max(reached, key=lambda x: sign * x, default=None), free
        result = decided(problem)
        answers.add(result.answer)
        assert (result.answer == "yes") == bool(values), problem
        assert result.answer == "no" or problem.is_solution(result.witness)
        if len(values) < 300:
            assert decided(problem, count=True).count == len(values), problem
        assert to_json(from_json(to_json(problem))) == to_json(problem)
    assert answers == {"yes", "no"}


def test_every_problem_is_in_the_manual(manual):
    for name, kind in all_problems().items():
        assert f"`{name}`" in manual and f"`{kind.__name__}(" in manual, name


def test_max_cut_reads_weights_of_either_sign():
    graph = nx.Graph([(0, 1, {"weight": -1}), (1, 2, {"weight": Fraction(5, 2)}), (0, 2)])
    assert decided(MaxCut(graph)).optimum == Fraction(7, 2)
    assert decided(MaxCut(nx.Graph([(0, 1, {"weight": -1})]), 1)).answer == "no"


@pytest.mark.parametrize("kind", [Clique, Coloring, VertexCover])
def test_weights_are_refused_where_a_problem_has_none(kind):
    with pytest.raises(InputError, match="weight"):
        kind(nx.Graph([(0, 1, {"weight": 2})]), 1)


def test_numpy_integers_are_integers():
    formula = Sat(np.int64(2), np.array([[1, -2], [-1, -2]]))
    assert formula.is_solution(np.array([1, -2])) and formula.is_solution(list(-np.array([1, 2])))
    assert decided(VertexCover(nx.path_graph(np.arange(3)), np.int32(1))).witness == {1}


def test_an_instance_that_was_changed_is_validated_again():
    formula = Sat(1, [[1]])
    certificate = solve(formula).certificate
    formula.clauses.append([2])
    for call in (lambda: solve(formula), lambda: check(formula, certificate)):
        with pytest.raises(InputError, match="clauses"):
            call()


@pytest.mark.parametrize(("errors", "answer"), [(0, "no"), (1, "no"), (2, "yes"), (5, "yes")])
def test_serm_with_errors(errors, answer):
    sample = Serm([((x,), (-1) ** x, 0) for x in range(5)], errors=errors)
    result = decided(sample)
    assert result.answer == answer and from_json(to_json(sample)) == sample
    assert sample.is_solution(result.witness or ((0,), 1)) == (answer == "yes")
    assert decided(sample, optimum=True).optimum == 2


def test_a_refutation_for_no_errors_does_not_serve_for_more():
    points = [((x,), (-1) ** x, 0) for x in range(3)]
    assert not check(Serm(points, errors=1), solve(Serm(points)).certificate)


def test_terminals_are_read_as_the_graph_s_nodes_are():
    ends = [(0, 1), Fraction(1, 2)]
    data = to_json(SteinerTree(nx.path_graph([ends[0], "a", ends[1]]), ends, 2))
    for first in ([0, 1], {"tuple": [0, 1]}):
        assert decided(from_json(data | {"terminals": [first, "1/2"]})).answer == "yes"


def test_a_matching_past_the_limit_is_refused():
    with pytest.raises(InputError, match="limit"):
        solve(ThreeDimensionalMatching(10**9, []))
