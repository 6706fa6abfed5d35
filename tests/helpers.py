import copy
import json
import random
import time
from fractions import Fraction
from pathlib import Path

from reductions import check, solve
from reductions.cases.random_cases import random_case
from reductions.cases.space import space_of
from reductions.core.problem import model_of, statement
from reductions.problems import MixedProgram, all_problems

ROOT = Path(__file__).parent.parent


def decided(problem, **options):
    """Solve, and have the checker accept the certificate after a trip through JSON."""
    result = solve(problem, **options)
    assert result.answer != "unknown", result.reason
    checked = check(problem, json.loads(json.dumps(result.certificate)))
    assert checked, checked.reason
    return result


def eventually(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    raise AssertionError("it never happened")


def modelled_problems():
    return {name: kind for name, kind in all_problems().items() if statement(kind) == "model"}


def discrete_problems():
    def has_reals(kind):
        return any(
            v.is_real() for v in model_of(random_instance(kind, random.Random(0), 3)).variables
        )

    return {name: kind for name, kind in modelled_problems().items() if not has_reals(kind)}


def random_program(rng, size, kinds=("integer",)):
    """A MixedProgram has no case shape. Every number here is a short decimal."""

    def number():
        return Fraction(rng.randint(-8, 8), rng.choice([1, 1, 2, 10]))

    def terms():
        return {name: number() for name in variables if rng.random() < 0.7}

    variables, rows = {}, []
    for j in range(rng.randint(1, min(size, 4))):
        low = rng.choice([0, 0, -2, 1])
        variables[f"v{j}"] = (rng.choice(kinds), low, low + rng.choice([0, 1, 1, 3, 9 * (j == 0)]))
    for _ in range(rng.randint(0, 3)):
        low, high = sorted([number(), number()])
        rows.append((terms(), *rng.choice([(low, None), (None, high), (low, high), (low, low)])))
    return MixedProgram(variables, rows, (rng.choice(["min", "max"]), terms(), number()), number())


def is_slow(instance):
    """To optimise, or to solve by brute force."""
    slow_past = {"multiprocessor-scheduling": ("bits", 12), "feedback-arc-set": ("m", 8)}
    measure, most = slow_past.get(instance.name, (None, 0))
    return instance.sizes().get(measure, 0) > most


def random_instance(kind, rng, size):
    if kind is MixedProgram:
        return random_program(rng, size)
    space = space_of(kind)
    while True:
        instance = (
            space.instance(random_case(space, rng, size)) if space else kind.random_case(rng, size)
        )
        if instance is not None and not is_slow(instance):
            return instance


def small_instances(kind, size):
    if kind is MixedProgram:
        return [random_program(random.Random(seed), size) for seed in range(25)]
    if (space := space_of(kind)) is None:
        return [kind.random_case(random.Random(seed), size) for seed in range(25)]
    return [each for each in map(space.instance, space.up_to(size)) if each is not None]


def damaged_numbers(data, rng):
    """One number somewhere in it is changed."""
    data = place = copy.deepcopy(data)
    while True:
        key = rng.choice(list(place) if isinstance(place, dict) else range(len(place)))
        if not (isinstance(place[key], dict | list) and place[key]):
            place[key] = rng.choice([-1, 0, 1, 2, 3, "1/2", "tight", "exact", "repair", []])
            return data
        place = place[key]
