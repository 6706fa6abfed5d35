"""What `verify` found out about one claim or reduction."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from reductions.core.reduction import Proof
from reductions.drawing.diagram import Diagram

THIN = "thin evidence"
LEVELS = ("proved", "lemmas", "symbolic", "exhaustive", "sampled", "counterexample")


@dataclass
class Verdict:
    """`verdict` is holds, refuted, unknown or, in a folder, error.

    `evidence` never claims more than was done.
    """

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
    hardness: str | None = None  # the chain from SAT through a user's reduction
    conditions: list[dict[str, Any]] = field(default_factory=list)  # condition, failure
    seen: dict[str, int] | None = None  # how many YES and NO instances were tried
    notes: list[str] = field(default_factory=list)
    command: str = ""
    saved: str | None = None
    file: str | None = None
    unrun: list[str] = field(default_factory=list)  # lines of the construction, by file
    diagrams: list[Diagram] = field(default_factory=list, repr=False)  # for reports; not in JSON

    def add(self, level: str, text: str) -> None:
        self.details.append({"level": level, "text": text})
        self.details.sort(key=lambda each: LEVELS.index(each["level"]))
        self.evidence = [each for each in LEVELS if each == level or each in self.evidence]

    def add_proof(self, proof: Proof) -> None:
        self.add("proved", proof.scope)
        self.proof += [{"statement": step, "checked": True} for step in proof.steps]
        self.trusted += proof.trusted
        self.certificate = proof.certificate

    @property
    def surprising(self) -> bool:
        return self.verdict not in (self.expected, "unknown", "error")

    def is_thin(self) -> bool:
        return bool(self.notes) and self.notes[-1].startswith(THIN)

    def is_open_to_search(self) -> bool:
        """Whether this is a reduction whose search ran to its end, and settled nothing."""
        return self.seen is not None and not {"counterexample", "proved"} & set(self.evidence)

    def remarks(self) -> list[str]:
        return [*self.notes, *(f"never ran: {lines}" for lines in self.unrun)]

    def to_json(self) -> dict[str, Any]:
        data = asdict(replace(self, diagrams=[]))
        return {key: value for key, value in data.items() if value or key == "evidence"}
