import random

import pytest
from brute_force import BRUTE_FORCE
from helpers import modelled_problems, random_instance

from reductions import solve
from reductions.verifier.oracle import oracle_for


@pytest.mark.parametrize("name", [name for name in modelled_problems() if name in BRUTE_FORCE])
def test_the_quick_oracle_agrees_with_the_certifying_solver(name):
    rng = random.Random(1)
    for size in [2, 3, 5, 7] * 10:
        instance = random_instance(modelled_problems()[name], rng, size)
        oracle, yes = oracle_for(instance), solve(instance).answer == "yes"
        for wanted in (1, 5):
            found = oracle.solutions(wanted)
            assert bool(found) == yes and all(map(instance.is_solution, found)), instance
        if size < 5:
            assert oracle.optimum() == solve(instance, optimum=True).optimum
