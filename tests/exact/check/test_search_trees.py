"""Forged trees of branch and bound, and of colourings."""

import random
from itertools import combinations

import networkx as nx
import pytest

from exact.check.zero_one import check_infeasible
from exact.engines import branch_and_bound, cliques
from exact.engines.alternation import advance
from exact.errors import Rejected
from exact.model.constraints import Constraints
from exact.proofs.branching import Branching
from exact.proofs.cliques import Colour, Colourings, Reduce, Take
from reductions import check, problem
from reductions.problems import IndependentSet, IntegerProgram, Knapsack


def verdict(instance, **proof):
    return check(instance, {"format": 1, "problem": instance.name, "answer": "no", "proof": proof})


def branching(instance, *tree, tallies=()):
    return verdict(instance, rule="branching", tree=list(tree), tallies=list(tallies))


def program(goal):
    """At most two of the three bits fit, so the greatest value is 7."""
    return IntegerProgram(3, [([2, 2, 2], None, 5), ([4, 3, 3], goal, None)])


COUNT = [[[1, 1], [2, 1], [3, 1]]]
TOO_MANY, TOO_FEW = ["close", [[0, -1], [2, 2]]], ["close", [[1, 1], [2, -3]]]


@pytest.mark.parametrize(
    "tree",
    [
        [["split", 2, 1, 2], TOO_MANY, TOO_FEW],
        [["split", 2, -1, 2], TOO_FEW, TOO_MANY],
        [["fix", [[1, 1]]], ["close", [[0, -1]]]],
        [["sweep", [], [3, 1, 2]]],
        [["branch", -1], ["close", [[1, 1]]], ["sweep", [[1, 1]], [2, 3]]],
    ],
)
def test_a_tree_refutes_only_what_is_false(tree):
    assert branching(program(8), *tree, tallies=COUNT)
    assert not branching(program(7), *tree, tallies=COUNT)
    assert "left open" in branching(program(8), *tree[:-1], tallies=COUNT).reason
    assert "last case" in branching(program(8), *tree, tree[-1], tallies=COUNT).reason


@pytest.mark.parametrize(
    ("tree", "reason"),
    [
        ([["close", []]], "can be met"),
        ([["close", [[-1, 1]]]], "out of range"),
        ([["close", [[0, 0]]]], "multiplier is 0"),
        ([["close", [[0, "1/2"]]]], "malformed"),
        ([["branch", 1], ["branch", -1]], "fixed already"),
        ([["split", 0, 2, 9], ["close", [[0, 1]]]], "side"),
        ([["sweep", [], [1, 1, 1, 1]]], "twice"),
        ([["sweep", [[0, -(2**80)], [1, 2**80]], [1, 2, 3]]], "survives"),
    ],
)
def test_forged_steps_of_branching(tree, reason):
    assert reason in branching(program(7), *tree).reason


def test_a_sweep_cannot_grow_without_limit():
    wide = IntegerProgram(60, [([1] * 60, 30, None)])
    assert "too large" in branching(wide, ["sweep", [], list(range(1, 61))]).reason


@problem
class Squeezed:
    """Something lies between two rows on one real, unless a bit excuses the first."""

    low: int
    high: int
    strict: bool
    top: int  # of the real; 0 for none
    excusable: bool

    def model(self, m):
        x, excuse = m.reals(1, 0, self.top or None)[0], m.bools(1)[0]
        above = 2 * x > self.low if self.strict else 2 * x >= self.low
        m.require(above | excuse if self.excusable else above)
        m.require(2 * x <= self.high)
        return x


def test_rows_with_reals_prove_no_more_than_they_say():
    both = ["close", [[0, 1], [1, 1]]]
    assert branching(Squeezed(2, 1, False, 0, False), both)
    assert branching(Squeezed(1, 1, True, 0, False), both)
    touching = Squeezed(1, 1, False, 0, False)
    assert "can be met" in branching(touching, both).reason
    assert "does not cancel" in branching(touching, ["close", [[0, 1]]]).reason
    assert "wrong sign" in branching(touching, ["close", [[1, -1]]]).reason
    assert "whole" in branching(touching, ["split", 0, 1, 0]).reason
    for top in (0, 9):  # row 0 is now the clause
        excused = Squeezed(2, 1, True, top, True)
        assert "can be met" in branching(excused, ["close", [[1, 1], [2, 1]]]).reason


def colourings(instance, order, *tree):
    return verdict(instance, rule="colourings", order=order, tree=list(tree))


def test_forged_colourings():
    ring, order = nx.cycle_graph(5), [1, 2, 3, 4, 5]
    for tree in ([["reduce", 0], ["colour"]], [["take", 0], ["colour"], ["colour"]]):
        assert colourings(IndependentSet(ring, 3), order, *tree)
        assert "too many" in colourings(IndependentSet(ring, 2), order, *tree).reason
        assert "left open" in colourings(IndependentSet(ring, 3), order, *tree[:-1]).reason
    easy = IndependentSet(ring, 2)
    for wrong in ([1, 2], [1, 1, 2, 2, 2], []):
        assert "does not list" in colourings(easy, wrong, ["colour"]).reason
    assert not colourings(easy, [-v for v in order], ["colour"])
    assert "gone" in colourings(easy, order, ["take", 0], ["take", 1]).reason
    assert "out of range" in colourings(easy, order, ["take", -1]).reason
    star = IndependentSet(nx.star_graph(3), 3)
    assert "reduced" in colourings(star, order[:4], ["reduce", 0], ["colour"]).reason
    assert "weights" in colourings(Knapsack([2, 3], [1, 1], 3, 1), [-1, -2], ["colour"]).reason


def test_no_random_tree_of_colourings_refutes_a_true_claim():
    rng, accepted = random.Random(0), 0
    for _ in range(3000):
        graph = nx.gnp_random_graph(6, 0.4, rng)
        most = max(map(len, nx.find_cliques(nx.complement(graph))))
        steps = [rng.choice([Reduce, Reduce, Take])(v) for v in rng.sample(range(6), 2)]
        steps += [Colour()] * (1 + sum(isinstance(step, Take) for step in steps))
        for needed in (most, most + 1):
            bits = Constraints(6, [[-u - 1, -v - 1] for u, v in graph.edges])
            bits.row(range(1, 7), low=needed)
            try:
                check_infeasible(bits, Colourings(tuple(range(1, 7)), tuple(steps)))
            except Rejected:
                continue
            assert needed > most
            accepted += 1
    assert accepted > 100


@pytest.mark.parametrize("seed", range(6))
def test_a_real_proof_fails_one_step_short_of_its_goal(seed):
    rng = random.Random(seed)
    clashes = [[-u, -v] for u, v in combinations(range(1, 31), 2) if rng.random() < 0.15]

    def aiming_at(goal):
        bits = Constraints(30, clashes)
        bits.row(range(1, 31), low=goal)
        return bits

    searches = [branch_and_bound.search, lambda bits: cliques.search(cliques.graph_of(bits))]
    for search in searches:
        goal = next(k for k in range(5, 30) if advance(search(aiming_at(k))).answer == "no")
        proof = advance(search(aiming_at(goal))).proof
        assert isinstance(proof, Branching | Colourings)
        check_infeasible(aiming_at(goal), proof)
        with pytest.raises(Rejected):
            check_infeasible(aiming_at(goal - 1), proof)
