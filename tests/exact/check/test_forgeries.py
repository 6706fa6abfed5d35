"""Certificates written to prove something false, or to break the checker."""

import json

import networkx as nx
import pytest
from helpers import decided

from exact import limits
from reductions import check, generate, problem
from reductions.problems import (
    Coloring,
    HamiltonianCycle,
    Knapsack,
    Partition,
    Representation,
    Sat,
    Serm,
)

# Force a fresh variable, delete the clause that forced it, then deny it by a vacuous RAT step.
# The padding makes the text long enough for variables this high.
STALE_UNIT = {
    "rule": "drat",
    "lines": [" " * 1000, "999 0", "1000 -999 0", "d 1000 -999 0", "-1000 0"],
}


def stating(problem, answer, **fields):
    return check(problem, {"format": 1, "problem": problem.name, "answer": answer, **fields})


def test_a_deleted_reason_does_not_license_a_rat_step():
    proof = {"rule": "drat", "lines": ["d -1 2 0", "-2 0"]}
    assert not stating(Sat(2, [[1], [-1, 2]]), "no", proof=proof)


@pytest.mark.parametrize(
    "problem",
    [Partition([1, 2, 3]), Coloring(nx.path_graph(3), 2), HamiltonianCycle(nx.cycle_graph(4))],
)
def test_a_stale_unit_refutes_no_constraints(problem):
    assert not stating(problem, "no", proof=STALE_UNIT)
    assert "variable of its own" in stating(problem, "no", proof=STALE_UNIT).reason


def test_a_stale_unit_refutes_no_corners():
    problem = Serm([((0,), 1, 0), ((1,), -1, 0), ((5,), -1, 1)], slack=1)
    box = [["bound", 0, side, -1, [[1, "ball", [[0, -side]]]]] for side in (1, -1)]
    assert decided(problem).answer == "yes"
    assert not stating(problem, "no", proof={"unit": [*box, ["corners", [], STALE_UNIT]]})


def test_a_stale_unit_bounds_no_dimension():
    game = generate("prop8", n=3)
    certificate = decided(game).certificate
    certificate["proof"]["svc"] = {"shattered": [], "upper": {"obstacles": [], "proof": STALE_UNIT}}
    assert not check(game, {**certificate, "svc": 0})


def test_errors_within_the_allowance_are_not_a_no():
    problem = Representation([(["a"], 1), (["a"], -1)], 1, errors=1)
    proof = {"cores": [{"points": [0, 1], "proof": "conflict"}], "tree": [["pack", 1, [[0, 1]]]]}
    assert decided(problem).answer == "yes"
    assert not stating(problem, "no", witness=[], errors=1, lower_bound=1, proof=proof)


@pytest.mark.parametrize(
    ("problem", "options"),
    [(Partition([1, 1]), {}), (Representation([(["a"], 1), (["a"], -1)], 1), {"min_errors": True})],
)
def test_wrong_is_refused_where_nothing_checks_it(problem, options):
    assert not check(problem, {**decided(problem, **options).certificate, "wrong": [7]})


def test_a_deeply_nested_witness_is_rejected():
    witness = json.loads("[" * 600 + "]" * 600)
    assert not stating(HamiltonianCycle(nx.cycle_graph(3)), "yes", witness=witness)


def test_a_lower_bound_is_not_negative():
    """Such a bound is true, but one of thousands of digits cannot be printed."""
    problem, proof = Serm([((0,), 1, 0), ((1,), 1, 0)]), {"cores": [], "tree": [["pack", 1, []]]}
    fields = {"witness": {"w": [0], "b": 0}, "wrong": [0], "errors": 1, "proof": proof}
    assert not stating(problem, "unknown", lower_bound=-(10**5000), **fields).valid


def test_a_split_does_not_teach_the_other_case():
    """Only w = −1 works, and the first case, w ≤ −1/2, may not use the second one's bound."""
    problem = Serm([((0,), 1, 0), ((1,), -1, 0)], slack=1)
    split, apart = ["split", 0, "-1/2"], [[1, "point", 0], [1, "point", 1]]
    closed = ["close", [*apart, [1, "box", 0, 1]]]
    assert decided(problem).answer == "yes"
    assert "step 2" in stating(problem, "no", proof={"unit": [split, closed, closed]}).reason


@pytest.mark.parametrize("ties", ["move", "stay", "worst"])
def test_a_cone_does_not_hold_a_willing_agent_still(ties):
    problem = Serm([((0,), 1, 1), ((0,), -1, 0)], ties=ties)
    proof = {"cone": [["close", [[1, "point", 0], [1, "point", 1]]]]}
    assert decided(problem).answer == "yes"
    assert "may move" in stating(problem, "no", proof=proof).reason


MIXED = Serm([((0, 0), 1, 1), ((0, 0), -1, 1, "l1"), ((5, 5), 1, 1, "linf")])
TABLE = {"rule": "knapsack", "weights": 0, "signs": [-1, 1]}


def on_a_face(step):
    return {"cone": [["faces"], *[step] * 9]}


@pytest.mark.parametrize(
    ("instance", "proof", "reason"),
    [
        (MIXED, on_a_face(["beyond", 0, 0]), "θ > 0"),
        (MIXED, on_a_face(["beyond", 0, -1]), "θ > 0"),
        (MIXED, on_a_face(["beyond", 2, 1]), "round ball"),
        (MIXED, on_a_face(["beyond", 1, 1]), "does not move toward"),
        (MIXED, on_a_face(["narrow", 2, 0]), "out of range"),
        (MIXED, {"cone": [["beyond", 0, 1]]}, "malformed"),  # before any `faces`
        (MIXED, {"cone": [["faces"], ["faces"]]}, "step 1: a case is left open"),
        (MIXED, {"points": [-1], "proof": {"cone": []}}, "out of range"),
        (MIXED, {"points": [0, 1], "proof": {"cone": []}}, "left open"),
        (Serm([((0,), 1, 0)], slack=1), {"points": [0], "proof": {"cone": []}}, "as a whole"),
        (Knapsack([1, 2], [3, 5], 2, 5), TABLE, "meets both rows"),
        (Knapsack([1, 2], [3, 5], 2, 5), {**TABLE, "signs": [0, 1]}, "±1"),
        (Knapsack([2**40, 2**40], [1, 2], 2**40, 2), TABLE, "sums do not fit"),
        (Knapsack([1, 1, 1], [2**62] * 3, 2, 2**63), TABLE, "values do not fit"),
    ],
)
def test_each_rule_refuses_for_its_own_reason(instance, proof, reason):
    assert reason in stating(instance, "no", proof=proof).reason


def test_corners_need_a_proof_unless_the_gap_is_negative():
    problem = Serm([((0,), 1, 0), ((1,), -1, 0), ((5,), -1, 1)], slack=1)
    box = [["bound", 0, side, -1, [[1, "ball", [[0, -side]]]]] for side in (1, -1)]
    proof = {"unit": [*box, ["corners", [], None]]}
    assert "not refuted" in stating(problem, "no", proof=proof).reason


@pytest.mark.parametrize("case", ["still", "free"])
def test_no_regime_may_be_left_out(case):
    problem = Serm([((0, 0), 1, 1), ((0, 0), -1, 1)], cost={"norm": "l2", "weights": [1, 0]})
    proof = decided(problem).certificate["proof"]
    del proof[case]
    assert "left open" in stating(problem, "no", proof=proof).reason


@pytest.mark.parametrize("pack", [["pack", 0, []], ["pack", -1, []], ["pack", 1, [[0, -1]]]])
def test_units_and_shares_are_positive(pack):
    problem = Representation([(["a"], 1), (["a"], -1)], 1)
    proof = {"cores": [{"points": [0, 1], "proof": "conflict"}], "tree": [pack]}
    reason = stating(problem, "no", witness=[], errors=1, lower_bound=1, proof=proof).reason
    assert "at least 1" in reason


def test_a_modulus_is_positive():
    proof = {"rule": "residues", "modulus": -2}
    assert "at least 1" in stating(Partition([1, 2, 3]), "no", proof=proof).reason


def test_an_enumeration_that_is_cut_short_proves_nothing(monkeypatch):
    @problem
    class Late:
        def candidates(self):
            return range(1000)

        def is_solution(self, n):
            return n == 999

    monkeypatch.setattr(limits, "ENUMERATION", 100)
    assert "candidates" in stating(Late(), "no", proof={"rule": "enumeration"}).reason


@pytest.mark.parametrize("colour", [0.5, -1, 2])
def test_a_colour_is_a_whole_number_below_k(colour):
    assert not Coloring(nx.path_graph(2), 2).is_solution({0: 0, 1: colour})
