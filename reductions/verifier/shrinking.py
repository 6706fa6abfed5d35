"""Take the first simpler instance that fails in the same way, until there is none."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from exact.budget import Budget
from exact.errors import InputError
from reductions.cases.shrinking import complexity, simpler_cases, simpler_structures
from reductions.cases.structure import Case
from reductions.core.blame import Defining
from reductions.core.problem import Problem, defines
from reductions.verifier.bench import Bench, Found
from reductions.verifier.trial import Care, Trial, examine
from reductions.workers.board import Overran

_ATTEMPTS = 4_000
_SECONDS = 4.0  # This may leave a counterexample larger. It never changes a verdict.
T = TypeVar("T")


def shrink(bench: Bench, found: Found) -> Trial:
    shrinker, space = _Shrinker(bench, found.trial), bench.space
    source = found.trial.source
    try:
        if defines(type(source), "simpler"):
            shrinker.descend(source, _own_simpler, lambda problem: problem)
        elif space is not None:
            case = found.case or space.case_of(source)
            if case is not None and (found.case or shrinker.fails(space.instance(case))):
                shrinker.descend(case, shrinker.simpler, space.instance)
    except Overran:
        pass
    return shrinker.best


def _own_simpler(problem: Problem) -> Iterator[Problem]:
    with Defining(type(problem)):
        yield from problem.simpler()  # type: ignore[attr-defined]


class _Shrinker:
    def __init__(self, bench: Bench, best: Trial) -> None:
        self.bench, self.best = bench, best
        self.attempts = _ATTEMPTS
        patience = _SECONDS * max(1, bench.effort.case_work / 4_000)
        self.deadline, self.cpu_deadline = (
            time.monotonic() + 5 * patience,
            time.process_time() + patience,
        )

    def exhausted(self) -> bool:
        late = time.process_time() > self.cpu_deadline or time.monotonic() > self.deadline
        return late or self.attempts <= 0

    def fails(self, source: Problem | None) -> bool:
        if source is None:
            return False
        self.attempts -= 1
        care = Care(builds=6 if self.best.failure == "nondeterministic" else 1)
        try:
            with Budget(work=5 * self.bench.effort.case_work):
                trial = examine(self.bench.reduction, source, care)
        except InputError:
            return False
        if (trial.failure, trial.error) != (self.best.failure, self.best.error):
            return False
        self.best = trial
        return True

    def descend(
        self, best: T, simpler: Callable[[T], Iterable[T]], build: Callable[[T], Problem | None]
    ) -> None:
        while True:
            for candidate in simpler(best):
                if self.exhausted():
                    return
                if self.fails(build(candidate)):
                    best = candidate
                    break
            else:
                return

    def simpler(self, case: Case) -> Iterator[Case]:
        space = self.bench.space
        assert space is not None
        yield from simpler_cases(space, case)
        if case.scalars:
            for smaller in simpler_structures(space, case):
                if self.exhausted():
                    return
                for tuned in self.bench.at_threshold(smaller):
                    if complexity(tuned) < complexity(case):
                        yield tuned
