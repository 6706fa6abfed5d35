"""What is known of an instance, and what that rests on."""

from functools import cache
from typing import NamedTuple

from exact.budget import Budget, Undecided, spend
from exact.errors import InputError
from exact.model.solutions import Solution
from exact.model.terms import Number
from reductions.builtin import all_reductions
from reductions.chains.search import best_chain, must_be_affordable
from reductions.core.problem import Problem
from reductions.core.reduction import AnyReduction
from reductions.core.results import Optimum
from reductions.core.solving import asks_optimum, certified
from reductions.families.drawn import Drawn

_WORK = 5_000_000
_LEAST_SECONDS = 3  # a process's first certificate also pays for imports


class Truth(NamedTuple):
    answer: str
    basis: str
    optimum: Number | None = None
    solution: Solution = None


def own_seconds(timeout: float) -> float:
    """For one step of our own: making a case, certifying it, or checking a solver's proof."""
    return max(timeout, _LEAST_SECONDS)


def own_budget(timeout: float) -> Budget:
    return Budget(own_seconds(timeout), _WORK)


def by_certificate(problem: Problem) -> Truth:
    """Raises Undecided."""
    result = certified(problem)
    optimum = result.optimum if isinstance(result, Optimum) else None
    return Truth(result.answer, "certificate", optimum, result.witness)


def truth_of(drawn: Drawn) -> Truth:
    """An optimum cannot be planted, so it is always certified."""
    if drawn.argument:
        return Truth("no", drawn.argument)
    if drawn.solution is None or asks_optimum(drawn.problem):
        return by_certificate(drawn.problem)
    if not drawn.problem.is_solution(drawn.solution):
        raise InputError("the planted solution is not one")
    return Truth("yes", "planted solution", solution=drawn.solution)


def carried(source: Problem, truth: Truth, to: str) -> tuple[Problem, Truth]:
    """The reduced instance, whose truth never rests on a step that is not proved.

    A solution is mapped forward and checked. Otherwise the instance after the last such step is
    certified, and the proofs do the rest.
    """
    if asks_optimum(source):
        raise InputError("--via needs instances with a bound, and this one asks for the optimum")
    chain = best_chain(source, to)
    if not chain:
        return source, truth
    must_be_affordable(source, chain)
    stages, solution = [source], truth.solution
    for step in chain:
        forward = None if solution is None else step.forward_map
        solution = forward(stages[-1], solution) if forward else None
        stages.append(step(stages[-1].copy()))
    target, names = stages[-1], [step.name for step in chain]
    if solution is not None and target.is_solution(solution):
        return target, Truth("yes", "solution mapped forward")
    start = len(names)
    while start and _is_proved(names[start - 1], names[start] if start < len(names) else None):
        start -= 1
    while start < len(names) and not _accepts(chain[start], stages[start]):
        start += 1
    if start:
        truth = by_certificate(stages[start])
    proofs = f", and proofs of {', '.join(names[start:])}" if names[start:] else ""
    return target, Truth(truth.answer, truth.basis + proofs)


def _accepts(step: AnyReduction, instance: Problem) -> bool:
    return step.precondition is None or bool(step.precondition(instance))


@cache
def _is_proved(name: str, following: str | None) -> bool:
    from reductions.prover.proofs import prove

    if name not in all_reductions():  # a step through one instance's model
        return False
    try:
        prove(all_reductions()[name], all_reductions()[following] if following else None)
    except Undecided:
        spend(0)  # raises if it was only our time that ran out, so that this is not remembered
        return False
    return True
