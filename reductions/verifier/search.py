"""Look for a counterexample to a reduction, by several strategies that take turns."""

import time
from dataclasses import dataclass
from itertools import islice

from exact.budget import Budget
from reductions.cases.structure import Case
from reductions.core.problem import Problem
from reductions.core.reduction import AnyReduction
from reductions.verifier import strategies
from reductions.verifier.bench import Bench, Found
from reductions.verifier.effort import Effort
from reductions.verifier.exhaustive import Exhaustive
from reductions.verifier.shrinking import shrink
from reductions.verifier.strategies import Steps
from reductions.verifier.trial import Trial

_FIRST = 250  # small cases that go before all others, since most faults show in them
_STRATEGIES = 6
_METER = 1e12


@dataclass
class _Runner:
    """One strategy, and what it has used."""

    steps: Steps
    most_work: float
    most_cases: float
    work: float = 0
    cases: float = 0

    def used(self) -> float:
        return max(self.work / self.most_work, self.cases / self.most_cases)

    def advance(self, bench: Bench) -> bool:
        """Whether there is more."""
        meter, before = Budget(work=_METER), bench.seen["yes"] + bench.seen["no"]
        with meter:
            more = bool(list(islice(self.steps, 1)))
        self.work += _METER - meter.work + 1
        self.cases += bench.seen["yes"] + bench.seen["no"] - before
        return more


class Search:
    def __init__(self, reduction: AnyReduction, effort: Effort, seed: int) -> None:
        self.bench = Bench(reduction, effort, seed)
        self.exhaustive = Exhaustive(self.bench)

    def run(self, earlier: list[Problem]) -> Trial | None:
        """A shrunk failure, or None. `earlier` counterexamples go first."""
        bench, effort = self.bench, self.bench.effort
        small = _Runner(self.exhaustive.steps(), 2 * effort.work, 2 * effort.small_cases)
        try:
            for source in earlier:
                bench.attempt_instance(source)
            while small.cases < _FIRST and small.used() < 0.1 and small.advance(bench):
                pass
            runners = [small, *self._runners()]
            while runners:
                runner = min(runners, key=_Runner.used)
                if runner.used() >= 1 or not runner.advance(bench):
                    runners.remove(runner)
        except Found as found:
            return shrink(bench, found)
        return self._deferred()

    def try_first(self, cases: list[Case]) -> Trial | None:
        """Cases that something else has cast doubt on."""
        try:
            for case in cases:
                self.bench.attempt(case)
        except Found as found:
            return shrink(self.bench, found)
        return self._deferred()

    def keep_going(self, seconds: float) -> Trial | None:
        """Without the exhaustive part, until the time is up."""
        deadline, runners = time.monotonic() + seconds, self._runners()
        try:
            while runners and time.monotonic() < deadline:
                runner = min(runners, key=lambda each: each.work)
                if not runner.advance(self.bench):
                    runners.remove(runner)
        except Found as found:
            return shrink(self.bench, found)
        return self._deferred()

    def _deferred(self) -> Trial | None:
        if isinstance(self.bench.deferred, Found):
            return shrink(self.bench, self.bench.deferred)
        if self.bench.deferred is not None:
            raise self.bench.deferred
        return None

    def _runners(self) -> list[_Runner]:
        bench, space, effort = self.bench, self.bench.space, self.bench.effort
        chosen = [strategies.own_cases(bench)]
        if space is None:  # the problem's own generator gets the other strategies' shares
            effort = effort.times(_STRATEGIES)
            return [_Runner(chosen[0], effort.work, effort.cases)]
        chosen.append(strategies.random_cases(bench, space))
        if space.layouts:
            structured = (
                strategies.families,
                strategies.past_constants,
                strategies.critical,
                strategies.unions,
            )
            chosen += [strategy(bench, space) for strategy in structured]
        chosen.append(strategies.guided(bench, space))
        runners = [_Runner(steps, effort.work, effort.cases) for steps in chosen]
        if space.layouts:
            work = effort.doubled_shares * effort.work
            runners.append(_Runner(strategies.doubled(bench, space), work, effort.cases))
        return runners
