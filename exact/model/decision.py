"""What a solver returns."""

from dataclasses import dataclass, field
from typing import Any, Literal

Answer = Literal["yes", "no", "unknown"]


@dataclass
class Decision:
    """`proof` is plain JSON data; docs/certificates.md gives its rules."""

    answer: Answer
    route: str
    witness: Any = None
    proof: Any = None
    reason: str = ""  # why the answer is unknown
    facts: dict[str, Any] = field(default_factory=dict)
