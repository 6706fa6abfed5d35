"""Programs that are too large for brute force, and how the engines share the work."""

import json
import random
import subprocess
import sys
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from helpers import decided
from scipy.optimize import LinearConstraint, milp

from exact.budget import Budget, Undecided, spend
from exact.engines.alternation import alongside
from exact.proofs.decision import Decision
from reductions import check, load, problem, solve
from reductions.problems import Clique, IntegerProgram, Knapsack, MaxCut, SetCover, VertexCover


def least(costs, *rows, integrality=1, bounds=(0, 1)):
    options = {"mip_rel_gap": 0}
    return milp(
        costs, constraints=rows, integrality=integrality, bounds=bounds, options=options
    ).fun


def test_a_knapsack_of_large_numbers():
    weights, values = np.random.default_rng(0).integers(1, 2**24, (2, 100)).tolist()
    result = decided(Knapsack(weights, values, sum(weights) // 2))
    best = -least(-np.array(values), LinearConstraint(weights, ub=sum(weights) // 2))
    assert (result.optimum, result.route) == (round(best), "branch and bound")


def test_several_rows():
    *weights, values = np.random.default_rng(0).integers(1, 100, (6, 40)).tolist()
    best = round(-least(-np.array(values), LinearConstraint(weights, ub=900)))
    rows = [(row, None, 900) for row in weights]
    for goal, answer in ((best, "yes"), (best + 1, "no")):
        assert decided(IntegerProgram(40, [(values, goal, None), *rows])).answer == answer


def test_a_set_cover():
    holds = np.random.default_rng(0).random((50, 90)) < 0.1
    cover = SetCover(range(50), [np.flatnonzero(column).tolist() for column in holds.T])
    assert decided(cover).optimum == round(least(np.ones(90), LinearConstraint(holds, lb=1)))


@pytest.mark.parametrize("density", [0.1, 0.5])
def test_cliques_and_covers_agree_with_networkx(density):
    graph = nx.gnp_random_graph(45, density, seed=0)
    _, most = nx.max_weight_clique(nx.complement(graph), weight=None)
    clique, cover = decided(Clique(nx.complement(graph))), decided(VertexCover(graph))
    assert (clique.optimum, cover.optimum) == (most, 45 - most)
    assert clique.certificate["proof"]["rule"] == cover.certificate["proof"]["rule"] == "colourings"


RENTS, CAPACITIES, DEMANDS = np.random.default_rng(0).integers(10, 40, (3, 6))
FARES = np.random.default_rng(1).integers(1, 9, 36)


@problem
class Depots:
    bound: Fraction

    def model(self, m):
        opened, sent = m.bools(6), list(m.reals(36, 0, None).values())
        for i in range(6):
            m.require(sum(sent[i::6]) == DEMANDS[i])
            m.require(sum(sent[6 * i : 6 * i + 6]) <= 3 * CAPACITIES[i] * opened[i])
        m.minimize(m.dot(RENTS, opened.values()) + m.dot(FARES, sent) / 7, bound=self.bound)
        return opened, sent


def test_an_optimum_over_bits_and_unbounded_reals():
    arrive = np.hstack([np.zeros((6, 6)), np.tile(np.eye(6), 6)])
    leave = np.hstack([np.diag(-3 * CAPACITIES), np.repeat(np.eye(6), 6, axis=1)])
    rows = LinearConstraint(arrive, DEMANDS, DEMANDS), LinearConstraint(leave, ub=0)
    kinds = {"integrality": [1] * 6 + [0] * 36, "bounds": (0, [1] * 6 + [np.inf] * 36)}
    result = decided(Depots())
    assert float(result.optimum) == pytest.approx(least([*RENTS, *FARES / 7], *rows, **kinds))
    assert result.certificate["proof"]["rule"] == "branching"


@problem
class Extreme:
    top: int
    needed: int

    def model(self, m):
        bits, reals = m.bools(8), m.reals(20, 0, self.top)
        if self.needed:
            m.require(sum(reals.values()) / 10**400 + self.top * bits[0] >= self.needed)
        return bits, reals


def test_numbers_that_no_double_holds_and_rows_that_say_nothing():
    top = 10**500
    most = top + 20 * 10**100
    answers = [decided(Extreme(top, needed)).answer for needed in (0, most, most + 1)]
    assert answers == ["yes", "yes", "no"]


def test_published_optima(published):
    assert decided(load(published / "graph/keller4.clq", "clique")).optimum == 11
    assert decided(load(published / "graph/C125.9.clq", "clique")).optimum == 34


def stopped_early(instance, work):
    with Budget(work=work):
        result = solve(instance)
    assert result.answer == "unknown"
    assert check(instance, json.loads(json.dumps(result.certificate)))
    return result


def test_a_stopped_search_keeps_a_good_solution_and_a_proved_bound():
    graph = nx.gnp_random_graph(150, 0.9, seed=0)
    result = stopped_early(Clique(graph), 20_000)
    assert len(nx.approximation.max_clique(graph)) < result.best < result.bound < 60
    graph = nx.gnp_random_graph(50, 0.5, seed=0)
    result = stopped_early(MaxCut(graph), 8000)
    assert nx.approximation.one_exchange(graph, seed=0)[0] <= result.best < result.bound


def test_either_engine_can_win_and_outer_budgets_hold():
    def slow(work):
        for _ in range(work):
            spend(1)
        return Decision("no", "slow")

    def search(work):
        yield from [1] * work
        yield Decision("no", "search")

    assert alongside(lambda: slow(100), 10, search(500), 10).route == "slow"
    assert alongside(lambda: slow(500), 10, search(100), 10).route == "search"
    assert alongside(lambda: slow(100), 10, iter([1]), 10).route == "slow"
    with pytest.raises(Undecided), Budget(work=150):
        alongside(lambda: slow(100), 10, search(100), 10)


def test_small_inputs_do_not_load_highs():
    weights = random.Random(0).sample(range(2**30), 8)
    code = f"""
import sys
from reductions import solve
from reductions.problems import Knapsack, SetCover
solve(Knapsack({weights}, {weights[::-1]}, 2**31))
solve(SetCover(range(4), [[0, 1], [1, 2], [2, 3], [3, 0], [1, 3]]))
assert "highspy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)
