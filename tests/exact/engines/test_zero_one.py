import csv
import random
from itertools import combinations, product

import networkx as nx
import numpy as np
import pytest
from helpers import decided
from scipy.optimize import LinearConstraint, milp

from exact.check.zero_one import check_infeasible
from exact.engines import knapsack, sat
from exact.errors import Rejected
from exact.proofs import zero_one
from reductions import InputError, load
from reductions.problems import (
    Constraints,
    HamiltonianCycle,
    Knapsack,
    SubsetSum,
)

QUICK_GRAPHS = tuple(f"graph/{name}" for name in ("myciel", "queen", "jean", "hamming", "johnson"))


def test_the_cnf_of_a_row_has_exactly_its_solutions():
    rng = random.Random(0)
    for _ in range(60):
        top = rng.choice([1, 1, 5, 2**70])
        terms = {v: rng.choice([1, -1]) * rng.randint(1, top) for v in range(1, 5)}
        low, high = sorted(sum(a for a in terms.values() if rng.random() < 0.5) for _ in range(2))
        for values in product((0, 1), repeat=4):
            bits = Constraints(4, [[v if x else -v] for v, x in enumerate(values, 1)])
            bits.row(terms, low, high)
            total = sum(a * x for a, x in zip(terms.values(), values))
            assert (sat.solve(bits).answer == "yes") == (low <= total <= high)


def test_rows_take_only_whole_numbers_and_never_wrap():
    bits = Constraints(2)
    bits.row(dict(enumerate(np.array([2**62, 2**62]), 1)), high=np.int64(2**62))
    assert bits.holds({1}) and not bits.holds({1, 2})
    with pytest.raises(InputError, match="whole"):
        bits.row({1: 0.5}, low=1)


def test_hamiltonian_cycles_of_famous_graphs():
    assert decided(HamiltonianCycle(nx.dodecahedral_graph())).answer == "yes"
    assert decided(HamiltonianCycle(nx.petersen_graph())).answer == "no"
    assert decided(HamiltonianCycle(nx.tutte_graph())).answer == "no"


def test_published_files_have_their_known_answers(published):
    with open(published / "SOURCES.tsv") as file:
        known = {row["file"]: row["known answer"] for row in csv.DictReader(file, delimiter="\t")}
    for name, answer in known.items():
        path, (measure, _, value) = published / name, answer.partition("=")
        if name.startswith("cnf"):
            assert (decided(load(path)).answer == "yes") == (answer == "SAT"), name
        elif (
            measure in ("chromatic", "clique")
            and name.startswith(QUICK_GRAPHS)
            and name[-2:] != ".b"
        ):
            kind, step = ("coloring", -1) if measure == "chromatic" else ("clique", 1)
            answers = [decided(load(path, kind, k=int(value) + s)).answer for s in (0, step)]
            assert answers == ["yes", "no"], name
    assert len(load(published / "graph/C125.9.clq", "clique", k=34).graph) == 125
    with open(published / "numbers/subset-sum-burkardt.tsv") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            assert decided(SubsetSum(row["numbers"].split(), row["target"])).answer == "yes"


def test_two_rows_agree_with_brute_force_and_no_false_table_is_accepted():
    rng, answers = random.Random(0), set()
    for _ in range(300):
        bits = Constraints(5)
        for _ in range(2):
            low, high = sorted(rng.randint(-8, 8) for _ in range(2))
            bounds = rng.choice([(low, high), (high, None), (None, low)])
            bits.row({v: rng.randint(-6, 6) for v in range(1, 6)}, *bounds)
        if len(bits.rows) < 2 or (decision := knapsack.solve(bits.rows)) is None:
            continue
        answers.add(decision.answer)
        if not any(bits.holds(true) for n in range(6) for true in combinations(range(1, 6), n)):
            check_infeasible(bits, decision.proof)
            continue
        assert bits.holds(decision.witness)
        for k, *signs in product((0, 1), (1, -1), (1, -1)):
            with pytest.raises(Rejected):
                check_infeasible(bits, zero_one.Knapsack(k, tuple(signs)))
    assert answers == {"yes", "no"}


def test_a_large_knapsack_is_decided_at_its_optimum():
    rng = random.Random(0)
    weights, values = ([rng.randint(1, 1000) for _ in range(200)] for _ in range(2))
    packing = LinearConstraint(weights, ub=30_000)
    exactly = {"integrality": 1, "bounds": (0, 1), "options": {"mip_rel_gap": 0}}
    best = round(-milp([-v for v in values], constraints=packing, **exactly).fun)
    answers = [decided(Knapsack(weights, values, 30_000, best + more)).answer for more in (0, 1)]
    assert answers == ["yes", "no"]
