from itertools import product

import networkx as nx
import pytest
from helpers import decided, modelled_problems, small_instances

from reductions import InputError, extract, load, reduce, reduction, solve
from reductions.builtin import all_reductions
from reductions.chains.search import smallest_chain
from reductions.problems import (
    Clique,
    Sat,
)

GRAPH = nx.DiGraph((step.source.name, step.target.name) for step in all_reductions().values())
DISCRETE = [
    name for name in modelled_problems() if name in GRAPH and nx.has_path(GRAPH, name, "serm")
]


def test_the_smaller_of_two_reductions_for_a_pair_is_chosen_among_hundreds():
    kinds = [type(f"Stage{i}", (Sat,), {}) for i in range(20)]
    steps = [
        reduction(a, b, size=lambda n, m: {"n": n + 1, "m": 2 * m}, name="wide")(lambda s: s)
        for a, b in product([Sat, *kinds], kinds)
    ]
    for name, extra in (("long", 100), ("short", 1)):
        size = {"n": extra, "m": 1}
        steps.append(reduction(kinds[-1], Clique, size=size, name=name)(lambda s: s))
    assert [step.name for step in smallest_chain(Sat(1, [[1]]), Clique, steps)] == ["wide", "short"]


def test_every_problem_is_reached_from_sat_and_reaches_serm():
    assert all(
        nx.has_path(GRAPH, "sat", name) and nx.has_path(GRAPH, name, "serm") for name in DISCRETE
    )


def through(source, to):
    result = decided(reduced := reduce(source, to))
    assert result.answer == decided(source).answer
    if result.answer == "yes":
        assert source.is_solution(extract(reduced, result.witness)[1])
    return result.answer


@pytest.mark.parametrize("name", DISCRETE)
def test_chains_keep_the_answer_and_map_back(name):
    for clauses in ([[1, -2], [2]], [[1], [-1]], [[]], []):
        through(Sat(2, clauses), name)
    cases = small_instances(modelled_problems()[name], 3 if name != "knapsack" else 2)
    for case in {solve(case).answer: case for case in cases[-40:]}.values():
        through(case, "serm")


def test_a_chain_that_would_be_too_large_is_refused_with_the_estimate():
    with pytest.raises(InputError, match=r"estimated [\d,]+ bytes"):
        reduce(Clique(nx.empty_graph(3000), 5), "serm")


@pytest.mark.parametrize(
    ("name", "answer"), [("uf20-01", "yes"), ("uf50-01", "yes"), ("aim-50-1_6-no-1", "no")]
)
def test_published_formulas_go_through_serm(published, name, answer):
    assert through(load(published / f"cnf/{name}.cnf"), "serm") == answer


def test_a_problem_that_nothing_leads_to():
    with pytest.raises(InputError, match="no chain of reductions leads from sat to game"):
        reduce(Sat(1, [[1]]), "game")
