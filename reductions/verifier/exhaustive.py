"""Every small case, size after size, while a whole size fits the effort."""

from collections import Counter
from collections.abc import Iterator
from itertools import count, islice

from reductions.cases.random_cases import disguised
from reductions.cases.structure import Case
from reductions.core.blame import Defining
from reductions.core.problem import Problem, defines
from reductions.verifier.bench import Bench
from reductions.verifier.strategies import Steps, own_variants

_EMPTY_SIZES = 4  # in a row, after which no larger size is tried


class Exhaustive:
    """`tally` and `size` speak only of the sizes that were finished."""

    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.tally = Counter[str]()
        self.size = 0

    def steps(self) -> Steps:
        room, empty = self.bench.effort.small_cases, 0
        done: set[Case] = set()
        for size in count():
            listing = self._new_cases(size, done)
            cases = [] if listing is None else list(islice(listing, room + 1))
            empty = 0 if cases else empty + 1
            if listing is None or len(cases) > room or empty > _EMPTY_SIZES:
                return
            tally = Counter[str]()
            for case in cases:
                tally[answer := self._attempt(case, self.tally.total() + tally.total())] += 1
                if answer == "unknown":
                    return
                yield
            done.update(case for case in cases if isinstance(case, Case))
            if cases:
                self.tally, self.size = self.tally + tally, size
            room -= len(cases) - (tally["excluded"] + tally["invalid"]) * 3 // 4

    def _new_cases(self, size: int, done: set[Case]) -> Iterator[Case | Problem] | None:
        kind, space = self.bench.kind, self.bench.space
        if space is not None:
            cases = space.up_to(size)
            return None if cases is None else (case for case in cases if case not in done)
        if not defines(kind, "small_cases"):
            return None
        with Defining(kind):
            own = kind.small_cases(size)  # type: ignore[attr-defined]
            return iter(list(islice(own, self.bench.effort.small_cases + 1)))

    def _attempt(self, case: Case | Problem, position: int) -> str:
        bench = self.bench
        again = position < 100 or bench.rng.random() < 0.05
        if isinstance(case, Case):
            answer = bench.attempt(case, watched=False)
            if again and answer in ("yes", "no") and bench.space is not None:
                bench.attempt(disguised(bench.space, case, bench.rng), watched=False)
        else:
            answer = bench.attempt_instance(case)
            if again and answer in ("yes", "no"):
                own_variants(bench, case)
        return answer

    def text(self) -> str | None:
        """What was covered, or None if that is nothing."""
        kind, space = self.bench.reduction.source, self.bench.space
        tried, excluded = self.tally["yes"] + self.tally["no"], self.tally["excluded"]
        if not tried:
            return None
        scope = (
            f"with {space.scope(self.size)}"
            if space
            else f"from small_cases up to size {self.size}"
        )
        text = f"all {tried + excluded:,} {kind.name} instances {scope}"
        return f"{text}; the precondition excluded {excluded:,} of them" if excluded else text
