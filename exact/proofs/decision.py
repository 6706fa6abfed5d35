"""What a solver returns."""

from dataclasses import dataclass, field
from typing import Any, Literal

Answer = Literal["yes", "no", "unknown"]


def from_bounds(least: int, errors: int, allowed: int = 0) -> Answer:
    """Whether `allowed` errors are enough, when the fewest lie between `least` and `errors`."""
    if errors <= allowed:
        return "yes"
    return "no" if least == errors else "unknown"


@dataclass
class Decision:
    """`proof` is plain JSON data; docs/certificates.md gives its rules."""

    answer: Answer
    route: str
    witness: Any = None
    proof: Any = None
    reason: str = ""  # why the answer is unknown
    facts: dict[str, Any] = field(default_factory=dict)
