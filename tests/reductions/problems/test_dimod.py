import random
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from reductions import InputError, solve
from reductions.problems import Qubo

dimod = pytest.importorskip("dimod")
NAMES = ["a", ("b", 1), 2, frozenset({3, 4})]


def exact_energy(bqm, ones):
    """From the model's own numbers, in fractions."""

    def exact(x):
        return Fraction(*x.as_integer_ratio())

    x = {v: 1 if v in ones else min(bqm.vartype.value) for v in bqm.variables}
    linear = sum(exact(a) * x[v] for v, a in bqm.linear.items())
    quadratic = sum(exact(a) * x[u] * x[v] for (u, v), a in bqm.quadratic.items())
    return exact(bqm.offset) + linear + quadratic


def value(qubo, ones):
    return sum(a for pair, a in qubo.terms.items() if set(pair) <= ones)


def states():
    return [{v for v, bit in zip(NAMES, bits) if bit} for bits in product((0, 1), repeat=4)]


@pytest.mark.parametrize("vartype", ["BINARY", "SPIN"])
@pytest.mark.parametrize("dtype", [np.float64, np.float32, object])
def test_every_state_keeps_its_energy_there_and_back(vartype, dtype):
    rng = random.Random(0)
    for _ in range(10):
        bqm = dimod.BQM(vartype, dtype=dtype)
        for u, v in (rng.sample(NAMES, 2) for _ in range(5)):
            bqm.add_linear(u, rng.choice([0.1, -1e17, 3]))
            bqm.add_quadratic(u, v, rng.choice([-0.3, 1e-20, 7]))
        bqm.offset = 0.7
        qubo, offset = Qubo.from_dimod(bqm)
        again = [qubo.to_dimod(kind, offset) for kind in (dimod.BINARY, "SPIN")]
        for ones in states():
            assert value(qubo, ones) + offset == exact_energy(bqm, ones)
            assert {exact_energy(each, ones) for each in again} == {exact_energy(bqm, ones)}


def test_a_float_is_its_binary_value_and_not_its_decimal():
    bqm = dimod.BQM({"x": -0.1}, {}, 1, "BINARY")
    assert Fraction(-0.1) < Fraction(-1, 10)
    for energy, answer in (
        (1 + Fraction(-0.1), "yes"),
        (1 + Fraction(-0.1) - Fraction(1, 2**99), "no"),
    ):
        assert solve(Qubo.from_dimod(bqm, energy)[0]).answer == answer


def test_doubles_are_used_only_where_they_are_exact():
    terms = {(0, 1): 3, (1, 0): Fraction(1, 2), (2, 2): 0}
    assert Qubo(terms).to_dimod() == dimod.BQM({2: 0}, {(0, 1): 3.5}, 0, "BINARY")
    assert Qubo(terms).to_dimod().dtype == np.float64
    for weight in (Fraction(1, 3), 2**53 + 1, 10**400):
        assert Qubo({(0, 1): weight}).to_dimod().quadratic[0, 1] == weight


def test_dimods_own_solver_agrees():
    bqm = dimod.generators.ran_r(3, 7, seed=1)
    qubo, offset = Qubo.from_dimod(bqm)
    assert solve(qubo).optimum + offset == dimod.ExactSolver().sample(bqm).first.energy


def test_bad_input():
    for bad in ({(0, 1): 1}, *(dimod.BQM({0: x}, {}, 0, "SPIN") for x in (np.inf, np.nan))):
        with pytest.raises(InputError):
            Qubo.from_dimod(bad)
    with pytest.raises(InputError, match="BINARY or SPIN"):
        Qubo({}).to_dimod("INTEGER")
