"""A question about relations, as an instance, so that its answer can be saved and checked."""

from typing import Any, Self

from exact.check import synthesis
from exact.check.base import require
from exact.errors import InputError
from exact.model.relations import Relation, Row
from exact.proofs.decision import Decision
from exact.proofs.notation import parse
from exact.proofs.synthesis import CONSTRAINTS, NoSiggers, RatioDual
from reductions.core.specialised import Specialised
from reductions.gadgets.finding import optimality
from reductions.gadgets.finding.relations import read_relations, text_of
from reductions.shapes.shape import Fields
from reductions.shapes.validation import listed, record

TARGETS = (*CONSTRAINTS, "qubo", "coloring", "independent-set", "csp")


class Question(Specialised):
    """Has the `relation` a gadget for `to`? Or, with no relation: is the `language` polynomial?"""

    name = "relations"

    def __init__(
        self, relation: Relation | None, to: str, language: list[Relation], planar: bool = False
    ) -> None:
        self.relation, self.to, self.language, self.planar = relation, to, language, planar

    def __repr__(self) -> str:
        return f"<Question: {self.to_json()}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Question) and self.to_json() == other.to_json()

    def decide(self, prove: bool = True) -> Decision[Any, Any]:
        raise InputError("this is a question about relations; `find` and `classify` answer it")

    def check(self, certificate: Fields) -> Fields:
        proof, answer = certificate["proof"], certificate["answer"]
        if self.relation is None:
            require(answer in ("yes", "no"), "the answer is neither yes nor no")
            if answer == "yes":
                synthesis.check_siggers(self.language, parse(Row, proof["siggers"]))
            else:
                synthesis.check_no_siggers(self.language, parse(NoSiggers, proof))
            trusted = "the dichotomy theorem of Bulatov and Zhuk, or of Schaefer for two values"
            return {
                "complexity": "polynomial" if answer == "yes" else "np-complete",
                "trusted": trusted,
            }
        if answer == "unknown":
            return optimality.lower_bound(self.relation, self.to, self.planar, proof)
        require(answer == "no", "a yes is shown by its gadget")
        if self.to in CONSTRAINTS:
            least = synthesis.least_ratio(self.relation, self.to, parse(RatioDual, proof))
            require(least is None, "the dual leaves room for a gadget")
            return {}
        rows, values = parse(tuple[Row, ...], proof["rows"]), parse(Row, proof["values"])
        if self.to == "coloring":
            renaming = sorted(values) == list(range(self.relation.domain)) and len(rows) == 1
            require(renaming, "it is no renaming of the colours")
        else:
            require(self.to == "csp", "such a gadget cannot be ruled out")
            synthesis.check_polymorphism(self.language, len(rows), values)
        synthesis.check_escape(self.relation, rows, values)
        return {
            "polymorphism": {
                "arity": len(rows),
                "values": list(values),
                "rows": list(map(list, rows)),
            }
        }

    def to_json(self) -> Fields:
        relations = [*filter(None, [self.relation]), *self.language]
        data: Fields = {"domain": relations[0].domain}
        if self.relation is not None:
            data |= {"relation": text_of(self.relation), "to": self.to}
        data |= {"with": list(map(text_of, self.language))} if self.language else {}
        return data | ({"planar": True} if self.planar else {})

    @classmethod
    def from_json(cls, data: Fields) -> Self:
        data = record(data, ["domain"], ["relation", "to", "with", "planar"])
        language, to = listed(data.get("with", []), "with"), data.get("to", "csp")
        if to not in TARGETS or (to == "csp") != bool(language):
            raise InputError(f'"to" is one of {", ".join(TARGETS)}, and csp goes with "with"')
        if to not in ("csp", "coloring") and data["domain"] != 2:
            raise InputError(f"{to} has two values")
        if "relation" not in data:
            return cls(None, to, read_relations(language, data["domain"]))
        relation, *others = read_relations([data["relation"], *language], data["domain"])
        return cls(relation, to, others, data.get("planar") is True)
