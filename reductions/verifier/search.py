"""Look for a counterexample to a reduction: every small case, then seeded larger ones."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count, islice
from random import Random
from typing import Any

from exact.budget import Budget, Undecided
from reductions.core.reduction import Reduction
from reductions.problems import Problem
from reductions.shapes.graphs import GraphProblem
from reductions.verifier import hash_order
from reductions.verifier.trial import Trial, examine
from reductions.verifier.verdict import Verdict
from reductions.verifier.watchdog import Hang


@dataclass(frozen=True)
class Effort:
    """Work is counted, not timed, so a run repeats. `seconds` only stops very slow user code."""

    small_cases: int
    work: float
    draws: int
    largest: int
    work_per_draw: float
    seconds: float


USUAL = Effort(
    small_cases=1_000, work=100_000, draws=160, largest=8, work_per_draw=2_000, seconds=30
)
DEEP = Effort(
    small_cases=13_000, work=3_000_000, draws=1_500, largest=11, work_per_draw=10_000, seconds=900
)


class Search:
    def __init__(
        self, reduction: Reduction[Any, Any], verdict: Verdict, effort: Effort, seed: int
    ) -> None:
        self.reduction, self.verdict, self.effort = reduction, verdict, effort
        self.rng = Random(seed)
        self.seen = Counter[str]()
        self.passed: list[Problem] = []

    def attempt(self, source: Problem, budget: Budget) -> Trial:
        tried = self.seen.total()
        with budget:
            trial = examine(self.reduction, source, 2 if tried < 100 or not tried % 16 else 1)
        if not trial.failure:
            self.seen[trial.answer] += 1
            self.passed += [source] * (trial.answer in ("yes", "no"))
        return trial

    def run(self, fresh_interpreters: bool) -> Trial | None:
        """A shrunk failure, or None. The verdict gets the evidence either way."""
        # Most faults show in the very smallest cases, and most others need large numbers.
        small = self.small()
        trials = chain(islice(small, 300), self.sampled(), small)
        found = next((trial for trial in trials if trial.failure), None)
        self.verdict.seen = {answer: self.seen[answer] for answer in ("yes", "no")}
        if found is not None:
            return shrink(self.reduction, found)
        if self.seen["unknown"]:
            self.verdict.notes.append(f"larger cases too hard to decide: {self.seen['unknown']}")
        if fresh_interpreters and self.passed:
            try:
                spread = self.passed[40 :: 1 + len(self.passed) // 40]
                return hash_order.differing(self.reduction, self.passed[:40] + spread)
            except Undecided as error:
                self.verdict.notes.append(f"hash order was not tested: {error}")
        return None

    def sizes(self) -> Iterator[tuple[int, list[Problem]]]:
        """The small cases, size after size, while a whole size fits the effort."""
        room, empty = self.effort.small_cases, 0
        for size in count():
            cases = list(islice(self.reduction.source.small_cases(size), room + 1))
            empty = 0 if cases else empty + 1
            if len(cases) > room or empty > 3:
                return
            excluded = self.seen["excluded"]
            yield size, cases
            room -= len(cases) - (self.seen["excluded"] - excluded) * 3 // 4

    def small(self) -> Iterator[Trial]:
        budget = Budget(2 * self.effort.seconds, self.effort.work)
        complete = covered = 0
        for size, cases in self.sizes():
            tally = Counter[str]()
            for case in cases:
                yield (trial := self.attempt(case, budget))
                tally[trial.answer] += 1
                if trial.answer == "unknown":
                    break
                if trial.answer != "excluded" and (covered < 100 or self.rng.random() < 0.1):
                    yield from self.variants(case, budget)
            if tally["unknown"]:
                break
            complete, covered = size if cases else complete, covered + tally["yes"] + tally["no"]
        if covered:
            name = self.reduction.source.name
            self.verdict.add(
                "exhaustive", f"all {covered:,} {name} instances up to size {complete}"
            )

    def variants(self, case: Problem, budget: Budget) -> Iterator[Trial]:
        for variant in case.variants(self.rng):
            trial = self.attempt(variant, budget)
            named = isinstance(variant, GraphProblem) and isinstance(next(iter(variant.graph)), str)
            if not (named and trial.error is TypeError):
                yield trial
            elif (note := "it needs nodes that are numbers") not in self.verdict.notes:
                self.verdict.notes.append(note)

    def sampled(self) -> Iterator[Trial]:
        """From small to large, and never past a case that was too hard."""
        effort, tally = self.effort, Counter[str]()
        sizes = (2 + draw % (effort.largest - 1) for draw in range(2 * effort.draws))
        drawn = [
            case for size in sizes if (case := self.reduction.source.random_case(self.rng, size))
        ]
        too_hard: list[list[int]] = []
        deadline = time.monotonic() + effort.seconds
        for case in sorted(_balanced(drawn, effort), key=lambda case: sum(case.sizes().values())):
            measures = list(case.sizes().values())
            if time.monotonic() > deadline or any(
                all(a >= b for a, b in zip(measures, hard, strict=True)) for hard in too_hard
            ):
                continue
            trial = self.attempt(case, Budget(work=effort.work_per_draw))
            tally[trial.answer] += 1
            too_hard += [measures] if trial.answer == "unknown" else []
            yield trial
        if tally["yes"] + tally["no"]:
            self.verdict.add(
                "sampled", f"{tally['yes']} YES and {tally['no']} NO instances, seeded"
            )


def _balanced(drawn: list[Problem], effort: Effort) -> list[Problem]:
    """At most half of the draws from each answer, where the answer is quick to find."""
    kept, tally = [], Counter[str]()
    for case in drawn:
        answer = "unknown"
        try:
            with Budget(work=effort.work_per_draw):
                if case.relaxation([]) is not None:
                    answer = case.decide(prove=False).answer
        except Undecided:
            continue
        tally[answer] += 1
        if tally[answer] <= (effort.draws if answer == "unknown" else effort.draws // 2):
            kept.append(case)
    return kept


def shrink(reduction: Reduction[Any, Any], found: Trial) -> Trial:
    """Take the first simpler instance that fails in the same way, until there is none."""
    attempts = 2 if found.error is Hang else 3_000
    builds = 6 if found.failure == "nondeterministic" else 1
    while True:
        for simpler in found.source.simpler():
            with Budget(work=USUAL.work):
                trial = examine(reduction, simpler, builds)
            attempts -= 1 if found.error is not Hang or trial.error is Hang else 0
            if trial.failure == found.failure:
                found = trial
            if attempts <= 0:
                return found
            if found is trial:
                break
        else:
            return found
