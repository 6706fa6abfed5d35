"""Random instances of any problem whose fields have known shapes."""

import math
from contextlib import suppress
from dataclasses import replace
from random import Random

from exact.budget import Budget, spend
from exact.errors import InputError
from reductions.builtin import all_reductions
from reductions.cases.random_cases import random_case
from reductions.cases.space import Space, space_of
from reductions.cases.structure import Case
from reductions.core.problem import Problem, bound_of, model_of, statement, without_bound
from reductions.core.results import Optimum
from reductions.core.solving import solve
from reductions.families.drawn import Drawn

_TRIES = 100
_EDGE_WORK = 20_000


def _random_case(space: Space, rng: Random, size: int) -> Case:
    """Some have twice the usual edges, clauses or sets, or else one answer would be rare."""
    case = random_case(space, rng, size)
    if not space.layouts or not space.layouts[0].widest or rng.random() < 0.6:
        return case
    first, more = case.parts[0], random_case(space, rng, size).parts[0]
    return space.tidy(case.with_part(0, first.with_items([*first.items, *more.items])))


def _own_instance(kind: type[Problem], rng: Random, size: int, bits: int) -> Problem | None:
    """The first whose numbers have at most `bits` bits, or else the one that comes closest."""
    space, draws = space_of(kind), []
    for _ in range(_TRIES):
        spend()
        if hasattr(kind, "random_case"):
            problem: Problem | None = kind.random_case(rng, size)
            length = 0
        elif space is not None:
            problem = space.instance(case := _random_case(space, rng, size))
            items = [item for part in case.parts for item in part.items]
            numbers = (x for item in items for x in (*item.numbers, *item.coefficients))
            length = max(map(int.bit_length, numbers), default=0)
        else:
            break
        if problem is not None and length <= bits:
            return problem
        if problem is not None:
            draws.append((length, problem))
    return min(draws, key=lambda draw: draw[0])[1] if draws else None


def _reduced(kind: type[Problem], rng: Random, size: int, bits: int, yes: bool) -> Problem:
    """From a problem that is one reduction away, since few random instances meet a restriction."""
    for step in all_reductions().values():
        if step.target is kind and (source := _own_instance(step.source, rng, size, bits)):
            source = _at_the_edge(source, yes)
            if step.precondition is None or step.precondition(source):
                reduced: Problem = step(source)
                return reduced
    raise InputError(f"{kind.name} has no random instances; give --family FILE.py::GENERATOR")


def _at_the_edge(problem: Problem, yes: bool) -> Problem:
    """Where there is a bound, it is the optimum for YES, and one step better for NO."""
    kind, bound = type(problem), bound_of(type(problem))
    if bound is None or statement(kind) != "model" or (free := without_bound(problem)) is problem:
        return problem
    best, objective = solve(free), model_of(free).objective
    if isinstance(best, Optimum) and best.optimum is not None and objective is not None:
        reached = objective.sign * math.floor(objective.sign * best.optimum)
        with suppress(InputError):  # such as a negative size
            return replace(problem, **{bound.field: reached + (0 if yes else objective.sign)})
    return problem


def random_instance(kind: type[Problem], rng: Random, size: int, bits: int, yes: bool) -> Drawn:
    problem = _own_instance(kind, rng, size, bits)
    if problem is None:
        return Drawn(_reduced(kind, rng, size, bits, yes))
    with Budget(work=_EDGE_WORK):  # past that, its random bound stays
        return Drawn(_at_the_edge(problem, yes))


def takes_bits(kind: type[Problem]) -> bool:
    space = space_of(kind)
    return space is not None and any(layout.columns for layout in space.layouts)
