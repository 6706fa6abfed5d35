"""What `find` and `classify` return, and the gadget that carries a proof of being best."""

from dataclasses import dataclass, field

from exact.model.terms import Number
from exact.proofs.decision import Answer
from reductions.core.problem import Problem
from reductions.gadgets.gadget import Gadget
from reductions.shapes.numbers import read_number
from reductions.shapes.shape import Fields


@dataclass
class Found:
    """`check(subject, certificate)` confirms `facts`. The subject is the gadget if there is one,
    and otherwise the question."""

    answer: Answer
    subject: Problem
    facts: Fields
    certificate: Fields | None = field(default=None, repr=False)
    reason: str = ""  # why the search ended early

    @property
    def gadget(self) -> Gadget | None:
        return self.subject if isinstance(self.subject, Gadget) else None

    @property
    def optimal(self) -> bool:
        return bool(self.facts.get("optimal"))

    @property
    def alpha(self) -> Number:
        return read_number(self.facts["alpha"])

    @property
    def value(self) -> Number:
        """The gadget's best value, which it has on the relation's rows."""
        return read_number(self.facts.get("value", 0))

    def to_json(self) -> Fields:
        data = {"answer": self.answer, **self.facts}
        data |= {"reason": self.reason} if self.reason else {}
        if self.gadget is not None:
            saved = self.gadget.to_json()
            data |= {"ports": saved["ports"], "gadget": saved["instance"]}
        return data
