"""Random models are built twice: as terms, and as plain Python that brute force can run."""

import json
import operator
import random
from fractions import Fraction
from itertools import permutations, product
from pathlib import Path

import networkx as nx
import pytest
import z3
from helpers import decided

from reductions import InputError, check, export, problem, solve

COMPARISONS = [operator.le, operator.ge, operator.lt, operator.gt, operator.eq, operator.ne]


class Plain:
    """The connectives of the modelling language, on Python's own values."""

    any, all, max, min = any, all, max, min

    def odd(parts):  # noqa: N805
        return sum(parts) % 2 == 1

    def implies(a, b):  # noqa: N805
        return not a or b

    def all_different(terms):  # noqa: N805
        return len(set(terms)) == len(terms)


def term(rng, m, bits, ints, depth):
    def part():
        return term(rng, m, bits, ints, depth - 1)

    kind = rng.randrange(8) if depth > 0 else rng.randrange(2)
    scale = rng.choice([1, -1, 2, -3, Fraction(1, 2), 2**70])
    if kind < 2:
        return rng.choice([bits, ints][kind])
    if kind < 4:
        return part() + scale * part() - rng.randint(0, 2)
    if kind == 4:
        return condition(rng, m, bits, ints, depth - 1) * rng.choice(ints)
    if kind == 5:
        return rng.choice(ints) * rng.choice(ints)
    return rng.choice([m.max, m.min])([part(), part()]) if kind == 6 else abs(part())


def condition(rng, m, bits, ints, depth):
    kind = rng.randrange(6) if depth > 0 else 0
    if kind == 0:
        return rng.choice(bits)
    if kind < 3:
        return rng.choice(COMPARISONS)(term(rng, m, bits, ints, depth - 1), rng.randint(-1, 3))
    if kind == 3:
        return m.all_different([*ints, rng.choice(bits)])
    parts = [condition(rng, m, bits, ints, depth - 1) for _ in range(rng.randint(2, 3))]
    return m.implies(*parts[:2]) if kind == 4 else rng.choice([m.any, m.all, m.odd])(parts)


def statement(seed, m, bits, ints):
    rng = random.Random(seed)
    return [condition(rng, m, bits, ints, 3) for _ in range(2)], term(rng, m, bits, ints, 2)


@problem
class Drawn:
    seed: int
    top: int
    bound: int

    def model(self, m):
        bits, ints = list(m.bools(3).values()), list(m.ints(2, -1, self.top).values())
        required, objective = statement(self.seed, m, bits, ints)
        for each in required:
            m.require(each)
        m.maximize(objective, bound=self.bound)
        return bits, ints


@pytest.mark.parametrize("top", [2, 9])  # on both sides of the change from one-hot to binary
@pytest.mark.parametrize("batch", range(2))
def test_random_models_agree_with_plain_python(top, batch):
    for seed in range(batch * 15, batch * 15 + 15):
        values = []
        for *bits, x, y in product(*[(0, 1)] * 3, *[range(-1, top + 1)] * 2):
            required, objective = statement(seed, Plain, bits, [x, y])
            values += [objective] if all(required) else []
            if x == y:
                solves = all(required) and objective >= 1
                assert Drawn(seed, top, 1).is_solution((bits, [x, y])) == solves
        assert decided(Drawn(seed, top)).optimum == max(values, default=None), seed
        assert decided(Drawn(seed, top, 1), count=True).count == sum(x >= 1 for x in values), seed


@problem
class Mixed:
    seed: int

    def rows(self, bits, reals):
        rng = random.Random(self.seed)
        for _ in range(5):
            total = sum(rng.randint(-2, 2) * x for x in reals) + reals[rng.randrange(2)] * 5
            yield rng.choice(bits), rng.choice(COMPARISONS)(total, rng.randint(-3, 3))

    def model(self, m):
        bits, reals = list(m.bools(2).values()), list(m.reals(2).values())
        for i, (bit, row) in enumerate(self.rows(bits, reals)):
            m.require(row if i < 2 else m.implies(bit if i % 2 else ~bit, row))
        return bits, reals


def test_reals_agree_with_z3_and_so_do_their_exports():
    answers = set()
    for seed in range(80):
        solver, instance = z3.Solver(), Mixed(seed)
        for i, (bit, row) in enumerate(instance.rows(z3.Bools("a b"), z3.Reals("x y"))):
            solver.add(row if i < 2 else z3.Implies(bit if i % 2 else z3.Not(bit), row))
        answers.add(answer := decided(instance).answer)
        assert (answer == "yes") == (solver.check() == z3.sat), seed
        export(instance, "mixed.smt2")
        (reread := z3.Solver()).from_file("mixed.smt2")
        assert (answer == "yes") == (reread.check() == z3.sat), seed
    assert answers == {"yes", "no"}


@problem
class FixedCharge:
    demand: int
    bound: Fraction

    def model(self, m):
        opened, made = m.bools(2), m.reals(2, 0, 10)
        for i in range(2):
            m.require(opened[i] | (made[i] <= 0))
        m.require(made[0] + made[1] >= self.demand)
        m.minimize(3 * opened[0] + 5 * opened[1] + made[0] / 2 + made[1] / 3, bound=self.bound)
        return made


@pytest.mark.parametrize(
    ("demand", "best"), [(1, Fraction(7, 2)), (11, Fraction(71, 6)), (21, None)]
)
def test_a_real_optimum_is_exact(demand, best):
    assert decided(FixedCharge(demand)).optimum == best


@pytest.mark.parametrize("ending", ["lp", "mps"])
def test_a_mixed_program_is_exported_with_its_answer(ending):
    import highspy

    for bound, status in ((12, "kOptimal"), (11, "kInfeasible")):
        export(FixedCharge(11, bound), f"mixed.{ending}")
        solver = highspy.Highs()
        solver.silent()
        solver.readModel(f"mixed.{ending}")
        solver.run()
        assert solver.getModelStatus().name == status


@problem
class Bandwidth:
    graph: nx.Graph
    k: int

    def model(self, m):
        at = m.permutation(self.graph)
        m.minimize(m.max((abs(at[u] - at[v]) for u, v in self.graph.edges), default=0), self.k)
        return at


def test_permutations():
    for seed in range(6):
        graph = nx.gnp_random_graph(5, 0.5, seed=seed)
        widths = [max(abs(at[u] - at[v]) for u, v in graph.edges) for at in permutations(graph)]
        assert decided(Bandwidth(graph)).optimum == min(widths)
        assert decided(Bandwidth(graph, 2), count=True).count == sum(w <= 2 for w in widths)


@problem
class Lookup:
    target: int

    def model(self, m):
        x = m.ints("ij", 0, 2)
        m.require(m.allowed([x["i"], x["j"]], [(0, 1), (1, 2), (2, 2)]))
        m.require(m.element([5, 7, 11], x["i"]) + x["j"] == self.target)
        return x["i"]


def test_tables_elements_and_auxiliary_variables():
    found = {t: decided(Lookup(t)).witness for t in range(15)}
    assert {t: i for t, i in found.items() if i is not None} == {6: 0, 9: 1, 13: 2}
    assert Lookup(9).is_solution(1) and not Lookup(9).is_solution(2)
    certificate = json.loads(json.dumps(solve(Lookup(9)).certificate))
    assert not check(Lookup(9), certificate | {"auxiliary": [1]})


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("m.require(x[0] or x[1])", "has no value yet"),
        ("m.require(0 <= x[0] + x[1] <= 1)", "m.between"),
        ("m.require(x[0] + x[1])", "a sum is no condition"),
        ("m.require(x[7])", "KeyError"),
        ("m.minimize(x[0]); m.maximize(x[1])", "second"),
        ("m.require(m.reals(1)[0] * m.reals(1)[0] >= 1)", "a real can be multiplied only"),
    ],
)
def test_a_mistake_in_a_model_names_the_users_line(cli, line, words):
    source = ["from reductions import problem", "@problem", "class Mine:", "  def model(self, m):"]
    Path("mine.py").write_text(
        "\n".join([*source, "    x = m.bools(2)", f"    {line}", "    return x"])
    )
    Path("mine.json").write_text('{"format": 1, "problem": "mine"}')
    cli("solve", "mine.json", "--using", "mine.py").refused("mine.py, line 6", words)


def test_a_model_must_return_its_solution():
    @problem
    class Forgetful:
        def model(self, m):
            m.bools(1)

    with pytest.raises(InputError, match="must return the solution"):
        solve(Forgetful())


def test_a_dict_of_weights_is_paired_by_key():
    @problem
    class Heaviest:
        def model(self, m):
            x = m.bools([0, 1])
            m.maximize(m.dot({1: 5, 0: -3}, x))
            return x

    assert (decided(Heaviest()).optimum, solve(Heaviest()).witness) == (5, {1})
