"""Answers and many solutions for the small instances that the verifier tries."""

from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any

from exact.budget import Budget, Undecided, spend
from exact.engines import truth_table
from reductions.core.problem import Selection
from reductions.core.solving import certified
from reductions.problems import PROBLEMS, Problem, Serm

# Up to here the definition itself decides, so a problem's constraints are not taken on trust.
_CANDIDATES = 256
_TESTED = set(PROBLEMS.values())


def solutions(problem: Problem, wanted: int, thorough: bool) -> list[Any]:
    """Up to `wanted` solutions, and none exactly if the answer is no. Raises Undecided.

    Unless `thorough`, a built-in problem's constraints stand in for its definition.
    """
    if isinstance(problem, Serm):
        return _classifiers(problem, wanted)
    if not thorough and type(problem) in _TESTED:
        if wanted == 1:
            decision = problem.decide(prove=False)
            return [decision.witness] * (decision.answer == "yes")
        bits = problem.constraints() if isinstance(problem, Selection) else None
        if bits is not None and bits.variables <= truth_table.VARIABLES:
            return list(map(problem.decode, islice(truth_table.solutions(bits), wanted)))
    candidates, found = problem.candidates(), []
    tried = 0
    for tried, candidate in enumerate(islice(candidates or (), _CANDIDATES + 1), 1):  # noqa: B007
        if problem.is_solution(candidate):
            found.append(candidate)
            if wanted == 1:
                break
    spend(1 + tried / 6)
    if (candidates is not None and tried <= _CANDIDATES) or len(found) >= wanted:
        return found
    if not found:
        decision = problem.decide(prove=False)
        if decision.answer == "no":
            return []
        found.append(decision.witness)
    if wanted > 1:
        with suppress(Undecided), Budget(work=600):
            _more(problem, found, wanted)
    return found


def _more(problem: Problem, found: list[Any], wanted: int) -> None:
    """Solutions that another solver might return: with a few variables pinned at random."""
    rng = Random(0)
    for attempt in range(4):
        pins = [rng.randint(-(10**6), 10**6) for _ in range(1 + attempt)]
        decision = problem.by_constraints(prove=False, pins=pins)
        if decision is None:
            for solution in islice(problem.enumerated(), len(found), wanted):
                found.append(solution)  # noqa: PERF402 (the budget may end this at any point)
            return
        if decision.answer == "yes":
            found.append(decision.witness)


def _classifiers(problem: Serm, wanted: int) -> list[Any]:
    """A classifier is still a solution at any scale, which a backward map must allow."""
    h = certified(problem).witness
    if h is None or wanted == 1 or isinstance(h, dict) or problem.sample.slack is not None:
        return [] if h is None else [h]
    return [h, h._replace(w=tuple(7 * x for x in h.w), b=7 * h.b)]
