"""A claim is a statement and a function that gathers evidence. Its verdict follows from that."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from exact.budget import Undecided
from reductions.core.problem import Problem
from reductions.core.reduction import Proof
from reductions.core.registry import load_all, modules_in
from reductions.core.solving import certified
from reductions.formats import instances
from reductions.problems.learning.serm import Serm
from reductions.verifier.verdict import Verdict

if TYPE_CHECKING:
    from reductions.prover.lemmas import Lemma

T = TypeVar("T")
Case = Mapping[str, Any]  # the test's arguments by name
Test = Callable[..., bool]


def separable(problem: Problem, route: str = "auto") -> bool:
    """The answer, with its certificate checked."""
    return certified(problem, route=route).answer == "yes"


def _shown(value: Any) -> str:
    if isinstance(value, Serm) and len(value.sample) <= 4:
        agents = (f"(x = {', '.join(map(str, x))}; y = {y:+}; r = {r})" for x, y, r in value.points)
        return ", ".join(agents)
    if isinstance(value, Problem):
        return ", ".join(f"{key} {data}" for key, data in value.to_json().items())[:300]
    return str(value)


def describe(case: Case) -> str:
    """Names that start with _ are left out."""
    return "; ".join(f"{key} = {_shown(value)}" for key, value in case.items() if key[0] != "_")


class Evidence:
    def __init__(self, verdict: Verdict, deep: bool, seed: int) -> None:
        self.verdict, self.deep, self.seed = verdict, deep, seed
        self.rng = Random(seed)
        self.refuted = self.gap = False

    def bound(self, usual: T, deep: T) -> T:
        return deep if self.deep else usual

    def proved(self, find: Callable[[], Proof]) -> None:
        """For a proof whose goal was computed. Without it, the other evidence still counts."""
        try:
            self.verdict.add_proof(find())
        except Undecided as error:
            self.verdict.notes.append(f"not proved: {error}")

    def lemmas(self, text: str, lemmas: Iterable[Lemma], prose: Iterable[str]) -> bool:
        """`prose` is what joins the lemmas to the statement. No machine has checked that."""
        steps = [{"statement": lemma.statement, "checked": lemma.holds()} for lemma in lemmas]
        self.verdict.proof += steps
        self.verdict.trusted += ["Z3's answer on each lemma", *prose]
        if complete := bool(steps) and all(step["checked"] for step in steps):
            self.verdict.add("lemmas", text)
        self.gap |= not complete
        return complete

    def exhaustive(self, text: str, cases: Iterable[Case], test: Test) -> None:
        self._try("exhaustive", text, cases, test)

    def sampled(self, text: str, cases: Iterable[Case], test: Test) -> None:
        self._try("sampled", text, cases, test)

    def search(self, cases: Iterable[Case], test: Test) -> None:
        """Look for a counterexample where passing cases would be no evidence."""
        self._try(None, "", cases, test)

    def _try(self, level: str | None, text: str, cases: Iterable[Case], test: Test) -> None:
        count = 0
        for case in () if self.refuted else cases:
            count += 1
            if not test(**case):
                self._refute(case)
                return
        if level and count:
            self.verdict.add(level, f"{text} ({count:,} case{'s' * (count > 1)})")

    def _refute(self, case: Case) -> None:
        verdict, self.refuted = self.verdict, True
        verdict.explanation = describe(case)
        verdict.add("counterexample", verdict.explanation)
        problem = next((value for value in case.values() if isinstance(value, Problem)), None)
        if problem is not None:
            verdict.counterexample = instances.to_json(problem)
            verdict.certificate = certified(problem).certificate

    def without(self, condition: str, cases: Iterable[Case], test: Test) -> None:
        """Drop a condition. The cases come smallest first, so the first failure is a smallest."""
        case = next((case for case in cases if not test(**case)), None)
        self.verdict.conditions.append({"condition": condition, "failure": case and describe(case)})


@dataclass
class Claim:
    id: str
    gather: Callable[[Evidence], None]
    expected: str
    repair: str | None

    @property
    def statement(self) -> str:
        return " ".join((inspect.getdoc(self.gather) or "").split())

    def run(self, deep: bool = False, seed: int = 0) -> Verdict:
        verdict = Verdict(self.id, expected=self.expected, statement=self.statement)
        evidence = Evidence(verdict, deep, seed)
        try:
            self.gather(evidence)
        except Undecided as error:
            evidence.gap = True
            verdict.notes.append(str(error))
        if evidence.refuted:
            verdict.verdict, verdict.repair = "refuted", self.repair
        elif verdict.evidence and not evidence.gap:
            verdict.verdict = "holds"
        return verdict


CLAIMS: dict[str, Claim] = {}


def claim(name: str, repair: str | None = None) -> Callable[[Callable[[Evidence], None]], Claim]:
    """The docstring is the statement. A claim with a `repair` is expected to be refuted."""

    def register(gather: Callable[[Evidence], None]) -> Claim:
        CLAIMS[name] = Claim(name, gather, "refuted" if repair else "holds", repair)
        return CLAIMS[name]

    return register


def all_claims() -> dict[str, Claim]:
    """Loading a file under papers/*/claims registers its claims."""
    for paper in modules_in("reductions.papers"):
        if paper.ispkg:
            load_all(f"{paper.name}.claims")
    return dict(sorted(CLAIMS.items(), key=lambda each: _natural(each[0])))


def _natural(name: str) -> list[str]:
    """So that thm4 comes before thm10."""
    return [part.zfill(4) if part.isdigit() else part for part in re.split(r"(\d+)", name)]
