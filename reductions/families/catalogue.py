"""Random instances of any problem whose fields have known shapes."""

import math
from contextlib import suppress
from dataclasses import replace
from random import Random

from exact.errors import InputError
from reductions.cases.random_cases import random_case
from reductions.cases.space import space_of
from reductions.core.problem import Problem, bound_of, model_of, statement, without_bound
from reductions.core.results import Optimum
from reductions.core.solving import solve
from reductions.families.drawn import Drawn

_TRIES = 100


def _any_instance(kind: type[Problem], rng: Random, size: int) -> Problem:
    space = space_of(kind)
    for _ in range(_TRIES):
        if hasattr(kind, "random_case"):
            problem: Problem | None = kind.random_case(rng, size)
        elif space is not None:
            problem = space.instance(random_case(space, rng, size))
        else:
            break
        if problem is not None:
            return problem
    raise InputError(f"{kind.name} has no random instances; give --family FILE.py::GENERATOR")


def random_instance(kind: type[Problem], rng: Random, size: int, yes: bool) -> Drawn:
    """Where there is a bound, it is the optimum for YES, and one step better for NO."""
    problem, bound = _any_instance(kind, rng, size), bound_of(kind)
    if bound is None or statement(kind) != "model" or (free := without_bound(problem)) is problem:
        return Drawn(problem)
    best, objective = solve(free), model_of(free).objective
    if isinstance(best, Optimum) and best.optimum is not None and objective is not None:
        reached = objective.sign * math.floor(objective.sign * best.optimum)
        with suppress(InputError):  # such as a negative size
            problem = replace(problem, **{bound.field: reached + (0 if yes else objective.sign)})
    return Drawn(problem)
