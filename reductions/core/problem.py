"""What a decision problem is. Only `is_solution` and `candidates` have no default."""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, fields
from itertools import combinations, islice
from random import Random
from typing import Any, ClassVar, Self, dataclass_transform

from exact import limits
from exact.budget import Undecided, spend
from exact.check.base import require
from exact.check.zero_one import check_infeasible
from exact.engines import zero_one
from exact.errors import InputError, Rejected, at
from exact.model.constraints import Constraints
from exact.numbers.notation import integer
from exact.proofs.decision import Decision, from_bounds
from exact.proofs.notation import parse, write
from exact.proofs.zero_one import Refutation
from reductions.shapes.json_values import (
    arrays_in,
    from_plain,
    in_order,
    members_named,
    names,
    to_plain,
)
from reductions.shapes.validation import listed, record


@dataclass
class Problem:
    """An instance. docs/your-reduction.md describes the methods that a new problem may define."""

    name: ClassVar[str]
    # Whether the constructor checks JSON's own values, so that no tag is expanded before a limit.
    reads_json: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls):
            cls.name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", cls.__name__).lower()

    # The definition

    def is_solution(self, solution: Any) -> bool:
        raise InputError(f"the problem {self.name} needs a method is_solution(solution)")

    def candidates(self) -> Iterable[Any] | None:
        """Everything that could be a solution, or None if that cannot be listed."""
        return None

    def constraints(self) -> Constraints | None:
        """0/1 constraints that can be met exactly when there is a solution."""
        return None

    def decode(self, true: set[int]) -> Any:
        """The solution that these true variables stand for."""
        return true

    def sizes(self) -> dict[str, int]:
        """The measures that a size bound speaks of."""
        return {}

    # Cases for the verifier

    @classmethod
    def small_cases(cls, size: int) -> Iterable[Self]:
        """Every instance of exactly this size."""
        return ()

    @classmethod
    def random_case(cls, rng: Random, size: int) -> Self | None:
        return None

    def variants(self, rng: Random) -> Iterable[Self]:
        """The same instance in another order, or under other names."""
        return ()

    def simpler(self) -> Iterable[Self]:
        """Strictly simpler instances, boldest first."""
        return ()

    def copy(self) -> Self:
        return deepcopy(self)

    # Deciding and checking

    def hints(self, failed: Any) -> list[Any]:
        """Facts for `relaxation`: the first ones, or those that rule out a false solution."""
        return []

    def relaxation(self, hints: list[Any]) -> Constraints | None:
        """Constraints that can be met if there is a solution. It must not trust the hints."""
        return self.constraints()

    def decide(self, prove: bool = True) -> Decision[Any, Any]:
        """Without `prove`, a no may come without its proof."""
        if (decision := self.by_constraints(prove)) is not None:
            return decision
        for solution in self.enumerated():
            return Decision("yes", "enumeration", solution)
        return Decision("no", "enumeration", proof={"rule": "enumeration"})

    def by_constraints(self, prove: bool, pins: Sequence[int] = ()) -> Decision[Any, Any] | None:
        """`pins` are literals to assume, folded into the range of the variables."""
        hints = self.hints(None)
        while (constraints := self.relaxation(hints)) is not None:
            for pin in pins if constraints.variables else ():
                constraints.clause(
                    [(abs(pin) % constraints.variables + 1) * (1 if pin > 0 else -1)]
                )
            decision: Decision[Any, Any] = zero_one.solve(constraints, prove)
            if decision.answer == "no":
                if hints and isinstance(data := write(decision.proof), dict):
                    decision.proof = {**data, "hints": hints}
                return decision
            decision.witness = self.decode(decision.witness or set())
            if self.is_solution(decision.witness):
                return decision
            if not (more := self.hints(decision.witness)):
                raise InputError(f"the constraints of {self.name} allow a non-solution")
            hints += more
        return None

    def enumerated(self) -> Iterator[Any]:
        candidates = self.candidates()
        if candidates is None:
            raise InputError(f"the problem {self.name} needs a method candidates()")
        for count, candidate in enumerate(candidates, 1):
            if not count % 64:
                spend(10)
                if count > limits.ENUMERATION:
                    raise Undecided(f"there are more than {limits.ENUMERATION:,} candidates")
            if self.is_solution(candidate):
                yield candidate

    def check(self, certificate: dict[str, Any]) -> dict[str, Any]:
        """Raise Rejected, or return what the certificate proves beside its answer."""
        if "errors" in certificate:
            errors, bound = self.check_errors(certificate), integer(certificate["lower_bound"])
            require(errors == certificate["errors"], "the number of errors is misstated")
            answer = from_bounds(bound, errors, self.allowed_errors())
            require(certificate["answer"] == answer, "the answer does not follow from the bounds")
            return {"errors": errors, "lower_bound": bound}
        if certificate["answer"] == "yes":
            solution = self.solution_from_json(certificate["witness"])
            require(self.is_solution(solution), "the witness is not a solution")
            return {}
        require(certificate["answer"] == "no", "the answer is neither yes nor no")
        self.check_refutation(certificate["proof"])
        return {}

    def allowed_errors(self) -> int:
        return 0

    def check_errors(self, certificate: dict[str, Any]) -> int:
        """Check a lower bound on errors, and return the witness's errors."""
        raise Rejected(f"{self.name} has no errors to count")

    def check_refutation(self, proof: Any) -> None:
        constraints = self.relaxation(proof.get("hints", []))
        if constraints is not None:
            rule = {key: value for key, value in proof.items() if key != "hints"}
            check_infeasible(constraints, parse(Refutation, rule))
            return
        require(proof["rule"] == "enumeration", "this problem is decided by enumeration")
        for _ in self.enumerated():
            raise Rejected("the instance has a solution")

    # JSON

    @property
    def origin(self) -> dict[str, Any]:
        """How the instance was made. No solver reads it."""
        origin: dict[str, Any] = vars(self).setdefault("_origin", {})
        return origin

    def to_json(self) -> dict[str, Any]:
        return self._fields_to_json()

    def _fields_to_json(self, **given: Any) -> dict[str, Any]:
        """`given` has the fields that the problem writes in a form of its own."""
        return {
            f.name: given[f.name]
            if f.name in given
            else to_plain(getattr(self, f.name), arrays_in(f.type))
            for f in fields(self)
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        values = record(data, [field.name for field in fields(cls)])
        for field in () if cls.reads_json else fields(cls):
            with at(field.name):
                values[field.name] = from_plain(data[field.name], arrays_in(field.type))
        return cls(**values)

    def solution_to_json(self, solution: Any) -> Any:
        return to_plain(solution)

    def solution_from_json(self, data: Any) -> Any:
        try:
            return from_plain(data)
        except InputError:  # a type that JSON cannot hold is known again by its repr
            for candidate in islice(self.candidates() or (), limits.ENUMERATION):
                if to_plain(candidate) == data:
                    return candidate
            raise


@dataclass
class Selection(Problem):
    """A problem whose solutions are subsets of `ground`. Variable i + 1 picks its i-th member."""

    def ground(self) -> Sequence[Hashable]:
        raise NotImplementedError

    def accepts(self, chosen: set[Any]) -> bool:
        raise NotImplementedError

    def is_solution(self, solution: Any) -> bool:
        if not isinstance(solution, Collection) or isinstance(solution, str | dict):
            return False
        chosen = set(solution)
        return (
            len(chosen) == len(solution) and chosen <= set(self.ground()) and self.accepts(chosen)
        )

    def candidates(self) -> Iterable[set[Any]]:
        ground = self.ground()
        return (set(part) for size in range(len(ground) + 1) for part in combinations(ground, size))

    def decode(self, true: set[int]) -> set[Any]:
        return {member for v, member in enumerate(self.ground(), 1) if v in true}

    def solution_to_json(self, solution: Any) -> Any:
        return names(in_order(solution))

    def solution_from_json(self, data: Any) -> Any:
        members = members_named(listed(data, "the witness"), self.ground())
        return set(members) if len(set(members)) == len(members) else members


@dataclass_transform()
def problem(cls: type) -> type[Problem]:
    """Make a problem of a plain class: its annotations are the instance's fields."""
    return dataclass(type(cls.__name__, (dataclass(cls), Problem), {"__module__": cls.__module__}))
