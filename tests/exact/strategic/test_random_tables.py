"""The search for the least error: against brute force, cut short, and with a bound."""

from itertools import combinations, product
from pathlib import Path
from random import Random

import pytest
from helpers import decided

from exact.budget import Budget
from exact.proofs.notation import write
from exact.strategic.serm.least_error import least_error
from reductions import check, load, solve
from reductions.problems import Representation, Serm

FIVE_ERRORS = """a,b,y
15,16,0 13,13,1 9,4,0 7,4,1 6,17,1 7,18,0 13,18,1 9,8,0 8,7,1 6,7,0 16,4,1 18,11,0 8,7,0"""


def random_table(seed, rows):
    rng = Random(seed)
    top = rng.choice([4, 20])
    x = [(rng.randint(0, top), rng.randint(0, top)) for _ in range(rows)]
    return x, [rng.choice([1, -1]) for _ in x]


def fewest_errors_in_the_plane(x, y):
    """Some best line is a slight turn of one through two points, so try each such order."""
    best = len(y)
    for (p, q), turn in product(combinations(set(x), 2), (1, -1)):
        u, v = q[0] - p[0], q[1] - p[1]
        keys = [(u * b - v * a, turn * (u * a + v * b)) for a, b in x]
        for cut in set(keys):
            errors = sum((key >= cut) != (label > 0) for key, label in zip(keys, y))
            best = min(best, errors, len(y) - errors)
    return best


def test_a_table_whose_search_keeps_no_agent_at_first():
    Path("t.csv").write_text(FIVE_ERRORS.replace(" ", "\n"))
    assert decided(load("t.csv", label="y"), min_errors=True).facts["errors"] == 5


@pytest.mark.parametrize("reward", [0, 2])  # a reward that all share only shifts the line
def test_random_tables_against_brute_force(reward):
    for seed in range(24):
        x, y = random_table(seed, 30 if seed % 4 == 0 else 14)
        facts = decided(Serm.from_arrays(x, y, reward), min_errors=True).facts
        assert facts["errors"] == facts["lower_bound"] == fewest_errors_in_the_plane(x, y), seed


def test_a_bound_on_errors_is_settled_either_way():
    stopped_early = set()
    for seed in range(6):
        x, y = random_table(seed, 18)
        problem, least = Serm.from_arrays(x, y), fewest_errors_in_the_plane(x, y)
        for allowed in (0, least - 1, least, least + 3):
            found = least_error(problem.sample, allowed)
            errors, bound = found.facts["errors"], found.facts["lower_bound"]
            witness = problem.solution_to_json(problem.public(found.witness))
            assert errors == problem.check_errors(
                {"witness": witness, "proof": write(found.proof), **found.facts}
            )
            assert found.answer == ("yes" if allowed >= least else "no")
            assert errors <= allowed if found.answer == "yes" else bound > allowed
            if bound < errors:
                stopped_early.add(found.answer)
    assert stopped_early == {"yes", "no"}


def random_items(seed):
    rng = Random(seed)
    items = [(rng.sample(range(7), rng.randint(2, 4)), rng.choice([1, -1])) for _ in range(30)]
    return Representation(items, k=2)


@pytest.mark.parametrize(
    "problem",
    [
        Serm.from_arrays(*random_table(0, 14)),
        Serm.from_arrays(*random_table(1, 12), [1, -2, 0] * 4, cost="l1"),
        random_items(0),
    ],
    ids=repr,
)
def test_a_search_that_stops_anywhere_keeps_what_it_has(problem):
    work, errors = 0, []
    while True:
        with Budget(work=work):
            result = solve(problem, min_errors=True)
        checked = check(problem, result.certificate)
        assert checked, (work, checked.reason)
        errors.append(checked.facts["errors"])
        if result.answer != "unknown":
            break
        work = 1.2 * work + 0.05
    assert errors == sorted(errors, reverse=True) and errors[0] > errors[-1]


@pytest.mark.parametrize("errors", [None, 0])
def test_millions_of_subsets_are_not_listed_past_the_budget(errors):
    problem = Representation([(range(26), 1), (range(1, 26), -1)], k=12, errors=errors)
    with Budget(work=50):
        assert solve(problem).answer == "unknown"


def test_a_huge_family_is_cut_to_what_the_items_need():
    result = decided(Representation([(range(19), 1), (range(1, 19), -1)], k=9))
    assert (result.facts["errors"], len(result.witness)) == (0, 1)
