"""Small seeded models with no planted structure, on every engine, against brute force."""

import json
import operator
import os
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, islice, pairwise, permutations, product

import numpy as np
import pytest
import z3
from helpers import decided

from exact.check.zero_one import check_infeasible
from exact.engines import (
    branch_and_bound,
    cliques,
    knapsack,
    local_search,
    models,
    portfolio,
    sat,
    truth_table,
    zero_one,
)
from exact.engines.alternation import advance
from exact.engines.row_matrix import RowMatrix
from exact.model.constraints import Constraints
from exact.proofs import notation
from exact.proofs.branching import NO_REALS, rows_of
from exact.proofs.decision import Decision
from exact.proofs.zero_one import Refutation
from reductions import problem

# REDUCTIONS_CROSS_CHECK=20000 gives 20,000 sets of 0/1 constraints, and 4,000 mixed models.
CROSS_CHECK = int(os.environ.get("REDUCTIONS_CROSS_CHECK", 200))
BATCHES = range(0, CROSS_CHECK, 1000)


def seeds(batch):
    return range(batch, min(batch + 1000, CROSS_CHECK))


def any_rows(rng):
    n = rng.randint(1, 10)
    bits = Constraints(n)
    for _ in range(rng.choice([0, 0, n, 2 * n])):
        bits.clause(rng.choice([1, -1]) * rng.randint(1, n) for _ in range(rng.randint(2, 4)))
    for _ in range(rng.randint(1, 4)):
        top, offset = rng.choice([(1, 0), (9, 0), (99, 0), (2**40, 0), (9, 2**70)])
        terms = {v: rng.randint(-top, top) + rng.choice([0, offset]) for v in range(1, n + 1)}
        low = sum(a for a in terms.values() if rng.random() < 0.5) + rng.randint(-1, 1)
        bits.row(terms, *rng.choice([(low, None), (None, low), (low, low), (low, low + top)]))
    return bits


def clashing_pairs(rng):
    n, density = rng.randint(3, 12), rng.uniform(0.15, 0.7)
    literals = [rng.choice([1, -1]) * v for v in range(1, n + 1)]
    bits = Constraints(
        n, [[-x, -y] for x, y in combinations(literals, 2) if rng.random() < density]
    )
    low, side = rng.randint(2, n // 2 + 2) - sum(x < 0 for x in literals), rng.choice([1, -1])
    ends = (low, None) if side > 0 else (None, -low)
    bits.row({abs(x): side * x // abs(x) for x in literals}, *ends)
    return bits


def meets(bits, true):
    sums = [sum(a for v, a in row.terms.items() if v in true) for row in bits.rows]
    if not all(row.low <= total <= row.high for row, total in zip(bits.rows, sums)):
        return False
    return all(any((abs(x) in true) == (x > 0) for x in clause) for clause in bits.clauses)


def solvable(bits):
    choices = product(*[(0, v) for v in range(1, bits.variables + 1)])
    return any(meets(bits, choice) for choice in choices)


def within(steps, search):
    return next((each for each in islice(search, steps) if isinstance(each, Decision)), None)


def decisions(bits, monkeypatch):
    """By engine. None where it does not apply, or gave up."""
    yield "automatic", zero_one.solve(bits)
    yield "sat", sat.solve(bits, prove=False)
    true = next(truth_table.solutions(bits), None)
    yield "table", Decision("no" if true is None else "yes", "table", true)
    if len(bits.rows) == 2 and not bits.clauses:
        yield "knapsack", knapsack.solve(bits.rows)
    if graph := cliques.graph_of(bits):
        yield "colouring", advance(cliques.by_colouring(graph))
        yield "reducing", advance(cliques.by_reducing(graph))
        yield "swapping", within(30, cliques.by_swapping(graph))
    if bits.rows and all(bits.clauses):
        yield "sweeping", advance(branch_and_bound.search(bits))
        with monkeypatch.context() as patch:
            without_shortcuts(patch)
            yield "branching", advance(branch_and_bound.search(bits))
        matrix = RowMatrix(rows_of(bits, NO_REALS, ()), bits.variables, ())
        yield "flipping", within(30, local_search.search(matrix, np.zeros(bits.variables, bool)))


def without_shortcuts(monkeypatch):
    """Models this small are otherwise settled before the first branch."""
    monkeypatch.setattr(branch_and_bound, "_SWEPT_CELLS", 1e-9)
    monkeypatch.setattr(branch_and_bound, "_GUESSING_SHARE", 0)


@pytest.mark.parametrize("batch", BATCHES)
def test_every_engine_agrees_with_brute_force(batch, monkeypatch):
    seen = Counter()
    for seed in seeds(batch):
        bits = (any_rows if seed % 3 else clashing_pairs)(random.Random(seed))
        expected = "yes" if solvable(bits) else "no"
        for engine, decision in decisions(bits, monkeypatch):
            if decision is None:
                assert engine in ("knapsack", "swapping", "flipping"), (seed, engine)
                continue
            seen[engine, expected] += 1
            assert decision.answer == expected, (seed, engine)
            if expected == "yes":
                assert meets(bits, decision.witness), (seed, engine)
            elif engine not in ("sat", "table"):
                written = json.loads(json.dumps(notation.write(decision.proof)))
                check_infeasible(bits, notation.parse(Refutation, written))
    assert len(seen) == 2 * 10 - 2, seen  # both answers from each, but the heuristics' no


@pytest.fixture
def only_branching(monkeypatch):
    def solve(bits, reals, integers):
        if not portfolio._suits_branching(bits, reals):
            return sat.solve(bits)
        return advance(portfolio.branching(bits, reals, integers))

    monkeypatch.setattr(portfolio, "solve", solve)
    monkeypatch.setattr(models, "_FEW_BITS", 0)
    without_shortcuts(monkeypatch)


def linear_rows(rng, variables, comparisons):
    for _ in range(rng.randint(2, 4)):
        total = sum(rng.choice([-7, -3, -2, -1, 1, 2, 3, 5]) * x for x in variables)
        yield rng.choice(comparisons)(total, rng.randint(-9, 9))


def integer_program(seed, variables):
    rng = random.Random(seed)
    rows = list(linear_rows(rng, variables, [operator.le, operator.ge, operator.lt, operator.eq]))
    return rows, sum(Fraction(rng.randint(1, 9), 2) * x for x in variables)


@problem
class Integers:
    seed: int
    bound: Fraction

    def model(self, m):
        x = [*m.bools(2).values(), *m.ints(2, -4, 6).values(), *m.ints(1, 0, 2).values()]
        rows, objective = integer_program(self.seed, x)
        m.require(m.all(rows))
        m.maximize(objective, bound=self.bound)
        return x


@pytest.mark.parametrize("batch", BATCHES)
def test_optima_over_integers_agree_with_brute_force(batch, only_branching):
    points = np.array(list(product((0, 1), (0, 1), range(-4, 7), range(-4, 7), range(3))))
    feasible = set()
    for seed in seeds(batch)[::10]:
        rows, objective = integer_program(seed, points.T)
        best = max(objective[np.all(rows, axis=0)], default=None)
        assert decided(Integers(seed)).optimum == best, seed
        feasible.add(best is None)
    assert feasible == {True, False}


def mixed_program(seed, bits, reals):
    """Rows, each with the bit that switches it on or with None."""
    rng = random.Random(seed)
    comparisons = [operator.le, operator.ge, operator.lt, operator.gt, operator.eq]
    rows = [row for _ in range(2) for row in linear_rows(rng, bits + reals, comparisons)]
    return [(rng.choice([None, None, None, 0, 1, 2]), row) for row in rows]


SPANS = [(None, None), (0, None), (-2, Fraction(7, 3)), (-9, 9)]


@problem
class Mixed:
    seed: int

    def spans(self):
        return random.Random(-self.seed).choices(SPANS, k=2)

    def model(self, m):
        bits = list(m.bools(4).values())
        reals = [m.reals(1, low, high)[0] for low, high in self.spans()]
        for guard, row in mixed_program(self.seed, bits, reals):
            m.require(row if guard is None else m.implies(bits[guard], row))
        return bits, reals


@pytest.mark.parametrize("batch", BATCHES)
def test_models_with_reals_agree_with_z3(batch, only_branching):
    answers = set()
    for seed in seeds(batch)[::10]:
        solver, bits, reals = z3.Solver(), z3.Ints("a b c d"), z3.Reals("x y")
        for x, (low, high) in zip(bits + reals, [(0, 1)] * 4 + Mixed(seed).spans()):
            solver.add(low is None or x >= low, high is None or x <= z3.RealVal(high))
        for guard, row in mixed_program(seed, bits, reals):
            solver.add(row if guard is None else z3.Implies(bits[guard] == 1, row))
        answers.add(answer := decided(Mixed(seed)).answer)
        assert (answer == "yes") == (solver.check() == z3.sat), seed
    assert answers == {"yes", "no"}


@problem
class Tour:
    """Cuts of its network and sums of its real rows both add rows, in any order."""

    seed: int
    bound: Fraction

    def lengths(self):
        rng = random.Random(self.seed)
        return {edge: rng.randint(1, 30) for edge in combinations(range(7), 2)}

    def model(self, m):
        lengths = self.lengths()
        used, toll = m.bools(lengths), m.reals(1, 0, None)[0]
        for u in range(7):
            m.require(sum(used[edge] for edge in lengths if u in edge) == 2)
        m.require_connected(range(7), used)
        m.require(toll >= 1)
        for edge, length in lengths.items():
            m.require(m.implies(used[edge], 25 * toll <= 50 - length))
        m.minimize(m.dot(lengths.values(), used.values()), bound=self.bound)
        return used


def test_tours_agree_with_brute_force(only_branching):
    for seed in range(4):
        lengths = Tour(seed).lengths()
        tours = [pairwise([0, *order, 0]) for order in permutations(range(1, 7))]
        legs = [[lengths[min(edge), max(edge)] for edge in tour] for tour in tours]
        best = min((sum(each) for each in legs if max(each) <= 25), default=None)
        assert decided(Tour(seed)).optimum == best, seed
