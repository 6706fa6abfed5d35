"""Shrink an instance for as long as the solver fails on it in the same way."""

import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from exact.errors import InputError
from reductions.campaign.cases import Case
from reductions.campaign.judging import Bench, Judgement
from reductions.campaign.simpler_files import simpler_formulas, simpler_programs
from reductions.campaign.truth import own_seconds
from reductions.cases.shrinking import simpler_instances
from reductions.cases.space import space_of
from reductions.core.problem import Problem, bound_of, defines, without_bound
from reductions.core.solving import asks_optimum
from reductions.formats.instances import load
from reductions.problems.logic.sat import Sat
from reductions.problems.numbers.integer_program import IntegerProgram
from reductions.problems.numbers.mixed_program import MixedProgram
from reductions.problems.numbers.partition import Partition

# Runs of the solver: for each failure of a campaign, and for a file that the user asks to shrink.
BRIEF, PATIENT = 500, 10_000
_SKIPS_PER_ATTEMPT = 50  # a candidate that is passed over must still be made
T = TypeVar("T")


class Shrunk(NamedTuple):
    problem: Problem
    verdict: Judgement
    finished: bool = True  # no simpler instance was left to try


def shrink_case(bench: Bench, case: Case, verdict: Judgement) -> Shrunk:
    """The numbers behind a gadget go first, since they shrink much faster than its points do."""
    numbers = case.numbers()
    if numbers is None:
        return shrink(bench, Shrunk(case.draw()[0], verdict), BRIEF)
    search = _Search(bench, verdict, BRIEF)
    numbers = search.descend(numbers, _simpler_numbers, case.build)
    return shrink(bench, Shrunk(case.build(numbers), search.verdict), BRIEF)


def shrink(bench: Bench, start: Shrunk, attempts: int) -> Shrunk:
    """A problem that has no simpler instances is shrunk as the file that the solver read.

    So is a 0/1 program, since its file also lets a variable be fixed, and a row lose one side.
    """
    search, problem = _Search(bench, start.verdict, attempts), start.problem
    is_file = type(problem) is IntegerProgram and bench.kind in ("lp", "mps", "opb")
    file = _as_file(bench, problem) if is_file or not _has_simpler(problem) else None
    if file is not None and search.fails(file):
        problem = file
    problem = search.descend(problem, _simpler, lambda same: same)
    return Shrunk(problem, search.verdict, not search.is_spent())


def _has_simpler(problem: Problem) -> bool:
    kind = type(problem)
    return kind is MixedProgram or defines(kind, "simpler") or space_of(kind) is not None


def _as_file(bench: Bench, problem: Problem) -> Problem | None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"instance.{bench.kind}")
        path.write_text(bench.export(problem).text)
        try:
            return load(path)
        except InputError:  # we read no SMT-LIB, and no quadratic rows
            return None


def _simpler(problem: Problem) -> Iterable[Problem]:
    if isinstance(problem, MixedProgram):
        return simpler_programs(problem)
    if isinstance(problem, Sat):
        return chain(simpler_formulas(problem), simpler_instances(problem))
    if (bound := bound_of(type(problem))) and asks_optimum(problem):
        # Only a whole instance has a shape, so it is lent a bound.
        return map(without_bound, simpler_instances(replace(problem, **{bound.field: 0})))
    return simpler_instances(problem)


def _simpler_numbers(numbers: list[int]) -> Iterable[list[int]]:
    """A gadget needs at least one number, and positive ones."""
    lists = (vars(each)["numbers"] for each in simpler_instances(Partition(numbers)))
    return (each for each in lists if each and all(each))


@dataclass
class _Search:
    bench: Bench
    verdict: Judgement  # of the last instance that failed
    attempts: int
    tried: set[int] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.deadline = time.monotonic() + 6 * own_seconds(self.bench.seconds)
        if self.verdict.outcome != "timeout":  # a part of an instance can be far harder than it
            seconds = min(self.bench.seconds, max(10 * self.verdict.seconds, 1))
            self.bench = replace(self.bench, seconds=seconds)

    def is_spent(self) -> bool:
        return self.attempts <= 0 or time.monotonic() > self.deadline

    def fails(self, problem: Problem) -> bool:
        """Each instance is judged afresh, so a wrong answer is certified again."""
        if (key := hash(str(problem.to_json()))) in self.tried:
            return False
        self.tried.add(key)
        self.attempts -= 1
        again = self.bench.judge(problem, only=self.verdict.answer)
        if not again.repeats(self.verdict):
            return False
        self.verdict = again
        return True

    def descend(
        self, best: T, simpler: Callable[[T], Iterable[T]], build: Callable[[T], Problem]
    ) -> T:
        skip = 0
        while True:
            # Go on from the last success, since the candidates before it have just failed.
            later = islice(enumerate(simpler(best)), skip, None)
            for position, candidate in chain(later, islice(enumerate(simpler(best)), skip)):
                if self.is_spent():
                    return best
                if self.fails(build(candidate)):
                    best, skip = candidate, position
                    self.attempts -= skip // _SKIPS_PER_ATTEMPT
                    break
            else:
                return best
