"""What a solver returns."""

from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

Answer = Literal["yes", "no", "unknown"]
W = TypeVar("W")
P = TypeVar("P")
V = TypeVar("V")


def from_bounds(least: int, errors: int, allowed: int = 0) -> Answer:
    """Whether `allowed` errors are enough, when the fewest lie between `least` and `errors`."""
    if errors <= allowed:
        return "yes"
    return "no" if least == errors else "unknown"


@dataclass
class Decision(Generic[W, P]):
    """`proof` is typed, and None for a no that was found without one."""

    answer: Answer
    route: str
    witness: W | None = None
    proof: P | None = None
    reason: str = ""  # why the answer is unknown
    facts: dict[str, Any] = field(default_factory=dict)

    def with_witness(self, witness: V | None) -> "Decision[V, P]":
        """The same decision, with the witness in another form."""
        return Decision(self.answer, self.route, witness, self.proof, self.reason, self.facts)
