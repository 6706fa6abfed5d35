"""What `verify` found out about one claim or reduction."""

from dataclasses import asdict, dataclass, field
from typing import Any

LEVELS = ("proved", "exhaustive", "sampled", "counterexample")


@dataclass
class Verdict:
    """`verdict` is holds, refuted or unknown. `evidence` never claims more than was done."""

    id: str
    verdict: str = "unknown"
    evidence: list[str] = field(default_factory=list)
    expected: str = "holds"
    statement: str = ""
    details: list[dict[str, str]] = field(default_factory=list)  # level, text
    proof: list[dict[str, Any]] = field(default_factory=list)  # statement, checked
    trusted: list[str] = field(default_factory=list)
    failure: str | None = None
    explanation: str | None = None
    counterexample: Any = None
    certificate: Any = None
    repair: str | None = None
    conditions: list[dict[str, Any]] = field(default_factory=list)  # condition, failure
    seen: dict[str, int] | None = None  # how many YES and NO instances were tried
    notes: list[str] = field(default_factory=list)
    command: str = ""
    saved: str | None = None

    def add(self, level: str, text: str) -> None:
        self.details.append({"level": level, "text": text})
        self.details.sort(key=lambda each: LEVELS.index(each["level"]))
        self.evidence = [each for each in LEVELS if each == level or each in self.evidence]

    @property
    def surprising(self) -> bool:
        return self.verdict not in (self.expected, "unknown")

    def to_json(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if value or key == "evidence"}
