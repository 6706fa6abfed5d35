"""Try cases on one reduction, and keep account of what was tried."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import suppress
from random import Random
from typing import cast

from exact.budget import Budget, Undecided, spend
from exact.errors import InputError
from exact.model.terms import Number
from reductions.cases.space import Space, space_of
from reductions.cases.structure import Case
from reductions.core.blame import DefinitionError
from reductions.core.problem import Problem
from reductions.core.reduction import AnyReduction
from reductions.prover.code import Code
from reductions.verifier.coverage import Coverage
from reductions.verifier.effort import Effort
from reductions.verifier.fingerprints import one_line
from reductions.verifier.oracle import Oracle, oracle_for
from reductions.verifier.trial import Care, PreconditionError, Trial, admits, examine, solving

_ALWAYS_WATCHED = 300
_KEPT = 200
_LARGE_WORK = 100_000


class Found(Exception):  # noqa: N818 (a finding, not an error)
    def __init__(self, trial: Trial, case: Case | None) -> None:
        self.trial, self.case = trial, case


class Bench:
    """A failure is raised as Found, so that every strategy ends at once."""

    def __init__(self, reduction: AnyReduction, effort: Effort, seed: int) -> None:
        self.reduction, self.rng = reduction, Random(seed)
        self.kind: type = cast(type, reduction.source)
        self.space = space_of(self.kind)
        self.coverage = Coverage(Code(*reduction.construction_code()).blocks)
        self.effort = effort.for_lines(self.coverage.line_count)
        maps = reduction.forward_map, reduction.backward_map
        self.constants = Code(
            *reduction.construction_code(), reduction.precondition, *maps
        ).constants
        self.seen = Counter[str]()  # distinct cases, by answer
        self.telling = Counter[str]()  # those that are not trivial
        self.notes: dict[str, None] = {}
        self.passed: list[Problem] = []
        self.promising: list[Case] = []  # they reached new code, or came closest to failing
        self.admitted: list[Case] = []
        # A crash on an empty or zero field says less than a wrong answer would, so it waits.
        self.deferred: Found | InputError | None = None
        self._answers: dict[Hashable, str] = {}
        self._features: set[Hashable] = set()
        self._closest: Number | float = math.inf
        self._mapped = 0

    def attempt(self, case: Case, watched: bool = True, large: bool = False) -> str:
        """The source's answer, or unknown, excluded, or invalid if it is no instance."""
        assert self.space is not None
        spend(1)
        if case not in self._answers:
            source = self.space.instance(case)
            answer = "invalid" if source is None else self._try(source, case, watched, large)
            self._answers[case] = answer
        return self._answers[case]

    def attempt_instance(self, source: Problem) -> str:
        if not isinstance(source, self.reduction.source):
            kind = self.reduction.source.__name__
            raise InputError(f"a case must be a {kind}, not a {type(source).__name__}")
        if (key := one_line(source)) not in self._answers:
            self._answers[key] = answer = self._try(source, None, True)
            if answer in ("yes", "no") and self.space and (case := self.space.case_of(source)):
                self._keep(self.admitted, case)
        return self._answers[key]

    def _try(self, source: Problem, case: Case | None, watched: bool, large: bool = False) -> str:
        tried = self.seen["yes"] + self.seen["no"]
        watched = watched or tried < _ALWAYS_WATCHED or not self.coverage.is_complete()
        # The maps' calls are rationed by count, so that slow maps end without a clock.
        solutions = max(2, min(256, (self.effort.map_calls - self._mapped) // 32))
        builds = 2 if tried < 100 or not tried % 16 else 1
        care = Care(builds, solutions, margin=watched, large=large)
        care.watching = self.coverage if watched else None
        degenerate = case is not None and _is_degenerate(case)
        try:
            with Budget(work=_LARGE_WORK if large else self.effort.case_work):
                trial = examine(self.reduction, source, care)
        except PreconditionError as error:
            if not degenerate:
                raise
            if not any(note.endswith("excluded") for note in self.notes):
                self.notes[f"{error}; such cases count as excluded"] = None
            trial = Trial(source, "excluded")
        except DefinitionError as error:
            if not degenerate:
                raise
            self.deferred = self.deferred or error
            return "invalid"
        self._mapped += trial.mapped
        spend((2 if trial.answer == "excluded" else 6) + (case.length() / 6 if case else 4))
        if trial.failure:
            return self._failed(trial, case, degenerate)
        self.seen[trial.answer] += 1
        if trial.answer in ("yes", "no"):
            self._learn(trial, case, watched)
        return trial.answer

    def _failed(self, trial: Trial, case: Case | None, degenerate: bool) -> str:
        if case and case.names and isinstance(case.names[0], str) and trial.error is TypeError:
            self.notes["it needs names that are numbers"] = None
        elif degenerate and trial.failure in ("crash", "malformed"):
            self.deferred = self.deferred or Found(trial, case)
        else:
            raise Found(trial, case)
        return "invalid"

    def _learn(self, trial: Trial, case: Case | None, watched: bool) -> None:
        if len(self.passed) < 40 or not self.seen.total() % 50:
            self.passed.append(trial.source)
        if case is not None and _is_trivial(case):
            return
        self.telling[trial.answer] += 1
        if case is None:
            return
        self._keep(self.admitted, case)
        if not watched:
            return
        features = {(trial.answer, *feature) for feature in self.coverage.features()}
        margin = max(trial.margin, -trial.margin) if trial.margin else math.inf
        closer = margin < self._closest
        self._closest = min(margin, self._closest)
        if closer or not features <= self._features:
            self._features |= features
            self.promising.append(case)

    def _keep(self, kept: list[Case], case: Case) -> None:
        if len(kept) < _KEPT:
            kept.append(case)
        else:
            kept[self.rng.randrange(_KEPT)] = case

    def margin(self, case: Case) -> Number | None:
        """How far the optimum of the case's target is from its bound, if that is easy to tell."""
        assert self.space is not None
        source = self.space.instance(case)
        if source is None or self.attempt(case) not in ("yes", "no"):
            return None
        with suppress(Undecided), Budget(work=self.effort.case_work):
            target = examine(self.reduction, source, Care(solutions=1)).target
            return None if target is None else solving(lambda: oracle_for(target).margin())
        return None

    # Questions about the source alone

    def source_oracle(self, case: Case) -> Oracle | None:
        assert self.space is not None
        spend(3 + case.length() / 10)
        source = self.space.instance(case)
        return None if source is None else solving(lambda: oracle_for(source))

    def is_yes(self, case: Case) -> bool | None:
        """None if that cannot be told. A fault in the definition is left for `attempt` to find."""
        if self._answers.get(case) in ("yes", "no"):
            return self._answers[case] == "yes"
        with suppress(Undecided, DefinitionError), Budget(work=self.effort.case_work):
            if (oracle := self.source_oracle(case)) is not None:
                return bool(solving(lambda: oracle.solutions(1)))
        return None

    def allows(self, case: Case) -> bool:
        assert self.space is not None
        spend(2 + case.length() / 10)
        with suppress(PreconditionError, DefinitionError):
            source = self.space.instance(case)
            return source is not None and admits(self.reduction, source)
        return False

    def at_threshold(self, case: Case) -> list[Case]:
        """The case with its bound at the optimum and one past it, or else the case itself."""
        space = self.space
        assert space is not None
        if not (case.parts and case.scalars):
            return [case]
        with suppress(Undecided, DefinitionError), Budget(work=3 * self.effort.case_work):
            if bounds := list(self._threshold(space, case)):
                return [space.tidy(case.with_scalar(len(case.scalars) - 1, k)) for k in bounds]
        return [case]

    def _threshold(self, space: Space, case: Case) -> Iterator[int]:
        last = len(case.scalars) - 1
        oracle = self.source_oracle(case) if space.has_bound else None
        if oracle is not None and (margin := oracle.quick_margin()) is not None:
            sign = oracle.sign()
            reached = sign * math.floor(sign * (case.scalars[last] + margin))
            yield from (reached + sign, reached)
            return
        values = space.scalar_range(case, last)
        low, high = values.start, values.stop - 1
        if not space.has_bound and any(layout.columns for layout in space.layouts):
            return  # a target sum has no threshold
        at_low = self.is_yes(case.with_scalar(last, low))
        if at_low is None or high - low > 2**16:
            return
        step = 1  # upward in growing steps, since a low bound is the quicker to decide
        while high - low > 1:
            middle = min(low + step, (low + high) // 2)
            answer = self.is_yes(case.with_scalar(last, middle))
            if answer is None:
                yield middle
                return
            low, high = (middle, high) if answer == at_low else (low, middle)
            step *= 3
        yield from (low, high)


def _is_degenerate(case: Case) -> bool:
    """Whether something in it is empty or zero."""
    items = [item for part in case.parts for item in part.items]
    hollow = any(0 in item.numbers or not (item.members or item.numbers) for item in items)
    return hollow or 0 in case.scalars or not all(part.items for part in case.parts)


def _is_trivial(case: Case) -> bool:
    """Whether the answer can be told at a glance."""
    if case.parts and max(len(part.items) for part in case.parts) < 2:
        return True
    empty_clause = any(item == ((), (), ()) for part in case.parts for item in part.items)
    return empty_clause or case.scalars[-1:] == (0,)
