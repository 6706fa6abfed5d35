"""`solve` and `check`, for any problem."""

import inspect
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real
from typing import Any

from exact.budget import Budget, Undecided
from exact.check.base import reading, require
from exact.errors import InputError, Rejected, quoted
from exact.proofs.decision import Answer, Decision
from exact.proofs.notation import write
from reductions.formats.documents import FORMAT, check_version
from reductions.problems import Problem

# The facts that a certificate states and the checker confirms.
_CERTIFIED = ("errors", "lower_bound", "wrong", "vc", "avc", "svc", "avc_by_radius")


@dataclass
class Result:
    """`facts` has what the problem adds: `conflict`, `errors`, `lower_bound`, `svc` and so on."""

    problem: Problem
    answer: Answer
    route: str
    witness: Any = None
    reason: str = ""
    facts: dict[str, Any] = field(default_factory=dict)
    proof: Any = field(default=None, repr=False)

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {"problem": self.problem.name, "answer": self.answer}
        data |= {"route": self.route} if self.route else {}
        data |= {"reason": self.reason} if self.reason else {}
        if self.witness is not None:
            data["witness"] = self.problem.solution_to_json(self.witness)
        return data | self.facts

    @cached_property
    def certificate(self) -> dict[str, Any] | None:
        """Plain JSON data for `check`. None if nothing was established."""
        if self.answer == "unknown" and self.proof is None:
            return None
        keys = ("problem", "answer", "witness", *_CERTIFIED)
        stated = {key: value for key, value in self.to_json().items() if key in keys}
        if self.proof is not None:
            stated["proof"] = write(self.proof)
        return {"format": FORMAT, **stated}


def _must_be_an_instance(problem: object) -> None:
    if not isinstance(problem, Problem):
        raise InputError(f"{quoted(problem)} is not an instance; `load` reads one from a file")


def solve(
    problem: Problem, *, min_errors: bool = False, timeout: float | None = None, route: str = "auto"
) -> Result:
    """Decide an instance exactly, or answer `unknown` with the reason.

    >>> from reductions.problems import Partition
    >>> solve(Partition([25, 26])).answer
    'no'
    """
    _must_be_an_instance(problem)
    if timeout is not None and not (isinstance(timeout, Real) and float(timeout) >= 0):
        raise InputError("the timeout must be a number of seconds, at least 0")
    if min_errors and route != "auto" and problem.name == "serm":
        raise InputError("the search for the least error chooses its own routes")
    options: dict[str, Any] = {"min_errors": True} if min_errors else {}
    options |= {} if route == "auto" else {"route": route}
    for option in options.keys() - inspect.signature(problem.decide).parameters.keys():
        raise InputError(f"{option.replace('_', '-')} does not apply to {problem.name}")
    try:
        with Budget(timeout):
            found = problem.decide(**options)
    except Undecided as error:
        found = Decision("unknown", "", reason=str(error))
    return Result(problem, **vars(found))


@dataclass
class Checked:
    """True if the certificate is valid. Then `facts` is what it proves; else `reason` says why."""

    valid: bool
    reason: str = ""
    facts: dict[str, Any] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return self.valid


def check(problem: Problem, certificate: Any) -> Checked:
    """Check a certificate against its instance, with no solver."""
    _must_be_an_instance(problem)
    check_version(certificate, "certificate")
    try:
        with reading("the certificate"):
            require(certificate["problem"] == problem.name, "it is for another kind of problem")
            facts = {"answer": certificate["answer"], **problem.check(certificate)}
            evidence = {"witness", "proof", "wrong"} if "errors" in facts else {"witness", "proof"}
            unproved = certificate.keys() - {"format", "problem", *evidence, *facts}
            require(not unproved, f"it states {sorted(unproved)} without proof")
    except (Rejected, Undecided) as error:
        return Checked(False, str(error).removeprefix("the certificate: "))
    return Checked(True, facts=facts)


def certified(problem: Problem, **options: Any) -> Result:
    """`solve`, then `check`. Anything short of an accepted certificate raises Undecided."""
    result = solve(problem, **options)
    if result.answer == "unknown":
        raise Undecided(result.reason)
    if not (checked := check(problem, result.certificate)):
        raise Undecided(f"the solver's certificate was rejected: {checked.reason}")
    return result
