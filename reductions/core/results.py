"""The answers to the three questions: decide, optimise and count."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from exact.model.solutions import Solution
from exact.model.terms import Number
from exact.proofs import notation
from exact.proofs.decision import Answer
from exact.proofs.models import ModelRefutation
from reductions.core.documents import FORMAT
from reductions.core.problem import Problem
from reductions.shapes.shape import Fields

# The facts that a certificate states and the checker confirms.
_CERTIFIED = (
    *("optimum", "best", "bound", "count"),
    *("errors", "lower_bound", "wrong"),
    *("vc", "avc", "svc", "avc_by_radius"),
)


class Written(NamedTuple):
    """A proof that is JSON data already, since it holds other certificates."""

    data: Fields


@dataclass
class Result:
    """A decision. `facts` has what the problem or the question adds, as JSON data."""

    problem: Problem
    answer: Answer
    route: str
    witness: Solution = None
    reason: str = ""
    facts: Fields = field(default_factory=dict)
    proof: object = field(default=None, repr=False)
    evidence: Fields = field(default_factory=dict, repr=False)  # more for the checker alone

    def to_json(self) -> Fields:
        data: Fields = {"problem": self.problem.name, "answer": self.answer}
        data |= {"route": self.route} if self.route else {}
        data |= {"reason": self.reason} if self.reason else {}
        if self.witness is not None:
            data["witness"] = self.problem.solution_to_json(self.witness)
        return data | self.facts

    @cached_property
    def certificate(self) -> dict[str, Any] | None:
        """Plain JSON data for `check`. None if nothing was established."""
        if self.answer == "unknown" and self.proof is None and self.witness is None:
            return None
        keys = ("problem", "answer", "witness", *_CERTIFIED)
        stated = {key: value for key, value in self.to_json().items() if key in keys}
        if "errors" in stated:
            stated.pop("optimum", None)  # it follows from the errors and their bound
        if isinstance(self.proof, ModelRefutation):
            stated["proof"] = self.proof.to_json()
        elif isinstance(self.proof, Written):
            stated["proof"] = self.proof.data
        elif self.proof is not None:
            stated["proof"] = notation.write(self.proof)
        return {"format": FORMAT, **stated, **self.evidence}


@dataclass
class Optimum(Result):
    """The witness has the value `best`, and no solution beats `bound`. Either may be None."""

    best: Number | None = None
    bound: Number | None = None

    @property
    def optimum(self) -> Number | None:
        """None until the two meet, and where there is no solution."""
        return self.best if self.best == self.bound else None


@dataclass
class Count(Result):
    count: int | None = None  # None if the answer is unknown
