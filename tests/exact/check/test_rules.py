"""The checker must never accept a false answer, whatever is done to a certificate."""

import copy
import json
import random
from itertools import product

import networkx as nx
import pytest
from helpers import decided, modelled_problems, random_instance
from samples import random_cost, random_sample

from exact.check.any_cost import Cone
from exact.check.zero_one import check_infeasible
from exact.errors import Rejected
from exact.numbers.field import Q
from exact.numbers.vectors import dot
from exact.proofs.serm import Faces, Narrow
from exact.proofs.zero_one import Halves
from reductions import InputError, check, generate, solve
from reductions.problems import (
    Coloring,
    HamiltonianCycle,
    Partition,
    Representation,
    Sat,
    Serm,
    SubsetSum,
)


def places(data, path=()):
    yield path
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield from places(data[key], (*path, key))


def damaged(certificate, rng):
    certificate = copy.deepcopy(certificate)
    for _ in range(rng.randint(1, 2)):
        *path, last = rng.choice([p for p in places(certificate) if p and p[0] != "format"])
        parent = certificate
        for key in path:
            parent = parent[key]
        if rng.random() < 0.3:
            del parent[last]
        else:
            junk = [0, 1, -1, 2, "1/2", "-1/3", "sqrt(2)", 2**70, None, True, [], {}, "no", "yes"]
            parent[last] = rng.choice([*junk, f"-{parent[last]}"])
    return certificate


def claims(certificate, problem):
    checked = check(problem, certificate)
    return checked.facts["answer"] if checked else None


def neighbours(problem, rng):
    """The same sample with one small change, so that most of a certificate still fits."""
    data = problem.to_json()
    for _ in range(6):
        other = copy.deepcopy(data)
        point = rng.choice(other["points"])
        change = rng.choice(["r", "x", "y", "ties", "cost"])
        if change == "x":
            point["x"][0] += rng.choice([-1, 1])
        elif change in ("r", "y"):
            point[change] = -point["y"] if change == "y" else point["r"] + rng.choice([-1, 1])
        elif "slack" not in other:
            other |= (
                {"ties": rng.choice(["move", "stay", "worst"])}
                if change == "ties"
                else {"cost": "l1"}
            )
        yield Serm.from_json(other)


@pytest.mark.parametrize("kind", ["l2", "shared", "polyhedral", "hostile", "any"])
def test_no_certificate_proves_a_neighbours_false_answer(kind):
    rng, opposite = random.Random(kind), 0
    for _ in range(120):
        problem = random_sample(rng, kind)
        certificate = solve(problem).certificate
        for other in neighbours(problem, rng) if certificate else ():
            truth = solve(other).answer
            if truth not in (certificate["answer"], "unknown"):
                opposite += 1
                for attempt in [certificate, *(damaged(certificate, rng) for _ in range(12))]:
                    assert claims(attempt, other) in (None, truth), (other.to_json(), attempt)
    assert opposite > 20


@pytest.mark.parametrize("options", [{}, {"disguise": True}, {"cost": "linf"}, {"system9": True}])
@pytest.mark.parametrize("route", ["auto", "branch"])
def test_a_gadgets_refutation_does_not_fit_a_yes(options, route):
    no, yes = (generate("thm15", numbers=[last, 9, 5, 2], **options) for last in (4, 6))
    certificate, rng = decided(no, route=route).certificate, random.Random(0)
    for attempt in [certificate, *(damaged(certificate, rng) for _ in range(100))]:
        assert claims(attempt, yes) != "no"


def test_discrete_certificates_do_not_carry_over():
    rng = random.Random(0)
    for name, kind in {**modelled_problems(), "serm": Serm}.items():
        cases = [random_instance(kind, rng, 5) for _ in range(12)]
        results = [decided(case) for case in cases]
        for first, second in product(results, repeat=2):
            if first.answer != second.answer:
                for attempt in (first.certificate, damaged(first.certificate, rng)):
                    assert claims(attempt, second.problem) != first.answer, name


def refutation(problem, proof):
    return check(problem, {"format": 1, "problem": problem.name, "answer": "no", "proof": proof})


def tampered(step_kind, change, **options):
    problem = generate("thm15", numbers=[4, 9, 5, 2, 7, 40, 11, 3, 99], disguise=True)
    proof = decided(problem, **options).certificate["proof"]
    change(next(step for step in proof["unit"] if step[0] == step_kind), proof)
    return refutation(problem, proof)


@pytest.mark.parametrize(
    ("kind", "change", "reason"),
    [
        ("frame", lambda step, _: (step[1].pop(), step[2].pop()), "another norm"),
        ("frame", lambda step, _: step[1].__setitem__(0, step[1][1]), "another norm"),
        ("frame", lambda step, _: step[2].__setitem__(0, "1/10"), "another norm"),
        ("bound", lambda step, _: step.__setitem__(3, 0), "weaker bound"),
        ("bound", lambda step, _: step[4][0].__setitem__(0, 7), "wrong direction"),
        ("bound", lambda step, proof: proof["unit"].remove(step), "malformed"),
        ("lemma", lambda step, _: step[1][0].__setitem__(0, -1), "not positive"),
        ("lemma", lambda step, _: step[1][0].__setitem__(2, -1), "out of range"),
        ("corners", lambda step, _: step[1].pop(), "some subset"),
        ("corners", lambda step, proof: proof["unit"].pop(), "left open"),
        ("corners", lambda step, proof: proof["still"].clear(), "left open"),
    ],
)
def test_each_rule_names_its_fault(kind, change, reason):
    assert reason in tampered(kind, change).reason


def test_a_dropped_branch_is_noticed():
    problem = generate("thm15", numbers=[1, 2, 3, 8])
    proof = decided(problem, route="branch").certificate["proof"]
    for i, step in enumerate(proof["unit"]):
        if step[0] in ("split", "close"):
            assert not refutation(
                problem, {**proof, "unit": proof["unit"][:i] + proof["unit"][i + 1 :]}
            )


def test_a_closed_row_cannot_pass_as_strict():
    touching = [((0,), 1, -1), ((2,), -1, 1)]
    for route in ("thm14.1", "thm14.2"):
        proof = decided(Serm(touching), route=route).certificate["proof"]
        assert "no contradiction" in refutation(Serm(touching, ties="stay"), proof).reason


def test_a_move_outside_the_ball_is_refused():
    apart = Serm([((0,), 1, -1), ((4,), -1, 1)])
    rows = [[1, "reach", 0, [[0, -2]]], [1, "reach", 1, [[0, -2]]]]
    assert "outside the unit ball" in refutation(apart, {"cone": [["close", rows]]}).reason


@pytest.mark.parametrize(
    "proof",
    [
        {},
        [],
        None,
        {"cone": []},
        {"cone": [["close", []]]},
        {"unit": [], "still": [], "free": []},
        {"rule": "drat", "lines": []},
        {"rule": "drat", "lines": ["0"]},
        {"rule": "enumeration"},
        {"rule": "halves"},
        {"rule": "bitset"},
        {"rule": "residues", "modulus": 1},
        {"rule": "residues", "modulus": 0},
    ],
)
def test_empty_proofs_prove_nothing(proof):
    for problem in (
        Partition([1, 2, 3]),
        Sat(2, [[1, 2], [-1, 2]]),
        Serm([((0,), 1, 1), ((5,), -1, 1)]),
    ):
        assert not refutation(problem, proof)


@pytest.mark.parametrize("modulus", [2**61 - 31, 2**61 - 1, 2**63, 2**64])
def test_sums_do_not_wrap(modulus):
    numbers = [modulus + 1, 3 * modulus + 2, 5 * modulus + 4, 8]
    assert decided(SubsetSum(numbers, 7)).answer == "no"
    with pytest.raises(Rejected):
        check_infeasible(SubsetSum(numbers, 4 * modulus + 3).constraints(), Halves())


def test_hints_are_not_trusted():
    false = {"rule": "drat", "lines": []}
    assert (
        "no clique"
        in refutation(Coloring(nx.path_graph(3), 2), {**false, "hints": [0, 1, 2]}).reason
    )
    assert not refutation(Coloring(nx.path_graph(3), 2), {**false, "hints": [0, 0, 0]})
    assert not refutation(HamiltonianCycle(nx.cycle_graph(3)), {**false, "hints": [[0, 1, 2]]})


@pytest.mark.parametrize(
    "problem",
    [
        Serm([((x,), (-1) ** x, "1/4") for x in range(9)]),
        Representation(
            [([a], -1) for a in range(5)] + [([a, (a + 1) % 5], 1) for a in range(5)], 1
        ),
    ],
)
def test_bounds_on_errors_cannot_be_improved_by_damage(problem):
    certificate, rng = decided(problem, min_errors=True).certificate, random.Random(0)
    least = certificate["errors"]
    assert not check(problem, {**certificate, "lower_bound": least + 1})
    assert not check(problem, {**certificate, "errors": least - 1, "lower_bound": least - 1})
    for _ in range(300):
        attempt = damaged({**certificate, "lower_bound": least + rng.randint(0, 1)}, rng)
        facts = check(problem, attempt).facts
        assert facts.get("lower_bound", 0) <= least <= facts.get("errors", least)


def test_a_game_certificate_covers_both_bounds():
    game = generate("prop8", n=3)
    certificate = decided(game).certificate
    assert not check(game, {**certificate, "svc": 4})
    assert not check(generate("prop8", n=3, ties="stay"), certificate)
    certificate["proof"]["svc"]["shattered"].pop()
    assert "a larger set" in check(game, {**certificate, "svc": 2}).reason


def test_unproved_statements_and_newer_formats_are_refused():
    certificate = decided(problem := Partition([1, 1])).certificate
    assert not check(problem, {**certificate, "lower_bound": 3})
    with pytest.raises(InputError, match="upgrade"):
        check(problem, json.loads(json.dumps({**certificate, "format": 2})))


def test_a_point_beyond_a_ball_bounds_its_dual_throughout_the_sector():
    rng = random.Random(0)
    for _ in range(200):
        sample = Serm([((0, 0, 0), 1, 1)], cost=random_cost(rng, 3, ("l2", "quadratic"))).sample
        w = {j: Q(rng.randint(1, 9) * rng.choice([1, -1])) for j in range(3)}

        def holding(cases, w=w):
            return next(case for case in cases if all(dot(row.a, w) >= 0 for row in case.known))

        case = holding(Cone(sample).step(Faces()))
        for _ in range(rng.randint(0, 6)):
            case = holding(case.step(Narrow(rng.randrange(3), Q(rng.randint(-12, 12), 10))))
        bound = dot(case.beyond(sample.dual(0), Q(rng.randint(1, 30), 10)), w)
        assert bound >= 0 and bound * bound >= sample.dual(0).level(w)
