"""A gadget: an instance with ports, and what its author claims of its table."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np

from exact.check.base import require
from exact.check.planarity import is_planar
from exact.check.tables import Table
from exact.errors import InputError, at, quoted
from exact.model.terms import Number
from exact.proofs import notation
from exact.proofs.decision import Decision
from exact.proofs.gadgets import Embedding, Kuratowski, State
from reductions import problems
from reductions.core.blame import Defining
from reductions.core.checking import must_be_an_instance
from reductions.core.problem import Problem
from reductions.core.results import Written
from reductions.core.specialised import Specialised
from reductions.gadgets import planarity, tables
from reductions.gadgets.ports import ports_of
from reductions.shapes.json_values import label, names
from reductions.shapes.numbers import number_to_json
from reductions.shapes.shape import Fields
from reductions.shapes.validation import listed, record

PortValues: TypeAlias = tuple[Hashable, ...]
Relation: TypeAlias = Callable[..., object] | Iterable[Sequence[Hashable]]


class Fault(NamedTuple):
    failure: str  # behaviour, count or planar
    explanation: str
    state: State | None = None


class Gadget(Specialised):
    """`implements` is a function of the ports' values, or the rows for which it is true.

    `solve` decides whether the claims hold. docs/gadgets.md says what each one means.
    """

    def __init__(
        self,
        instance: Problem,
        ports: Iterable[Hashable],
        *,
        implements: Relation | None = None,
        replaces: "Gadget | None" = None,
        planar: bool = False,
        parsimonious: bool = False,
    ) -> None:
        must_be_an_instance(instance)
        self.instance = instance.copy()
        self.ports = ports_of(
            self.instance, list(ports) if isinstance(ports, str) else listed(ports, "ports")
        )
        self.implements, self.replaces = implements, replaces
        self.planar, self.parsimonious = bool(planar), bool(parsimonious)
        if implements is not None and not callable(implements):
            self.implements = self._known_rows(implements)
        if parsimonious and implements is None and replaces is None:
            raise InputError("parsimonious= goes with implements= or replaces=")
        if replaces is None:
            return
        if not isinstance(replaces, Gadget) or type(replaces.instance) is not type(instance):
            raise InputError(f"replaces= takes another gadget for {instance.name}")
        if not self.ports.is_like(replaces.ports):
            raise InputError(
                "a gadget replaces only one with as many ports, the same values, "
                "and the same kind of objective"
            )

    def _known_rows(self, given: object) -> frozenset[PortValues]:
        rows = [tuple(listed(row, "a row")) for row in listed(given, "implements")]
        possible = set(map(self.ports.row, self.ports.states()))
        for row in rows:
            pairs = zip(row, self.ports.values, strict=False)
            fits = len(row) == len(self.ports.names) and all(x in values for x, values in pairs)
            if not fits or row not in possible:  # the ends of paths must also pair up
                raise InputError(f"implements: {quoted(row)} is not a row of the ports' values")
        return frozenset(rows)

    def __repr__(self) -> str:
        return f"<Gadget for {self.instance.name}, with the ports {self.ports.names}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Gadget) and self.to_json() == other.to_json()

    def sizes(self) -> dict[str, int]:
        return {**self.instance.sizes(), "ports": len(self.ports.names)}

    def claims(self) -> list[str]:
        made = {
            "it implements the relation": self.implements is not None,
            "it replaces the other gadget": self.replaces is not None,
            "it is parsimonious": self.parsimonious,
            "it is planar": self.planar,
        }
        return [claim for claim, is_made in made.items() if is_made]

    def wanted(self, state: State) -> bool:
        row = self.ports.row(state)
        if not callable(self.implements):
            return row in (self.implements or ())
        with Defining(type(self), "implements= of a"):
            return bool(self.implements(*row))

    # The table

    @cached_property
    def _table_proof(self) -> Any:
        return tables.prove_table(self.ports, self.parsimonious)

    def table(self) -> dict[PortValues, Number]:
        """The best value of the objective for each row that has a solution; 0 if there is none."""
        table = tables.checked_table(self.ports, self._table_proof, self.parsimonious)
        costs = ((state, table.cost(state)) for state in self.ports.states())
        return {self.ports.row(state): self._value(c) for state, c in costs if c is not None}

    def _value(self, cost: Number) -> Number:
        objective = self.ports.model.objective
        return cost if objective is None else -objective.sign * cost

    def describe(self, state: State) -> str:
        return ", ".join(
            f"{a} = {x}" for a, x in zip(self.ports.names, self.ports.row(state), strict=True)
        )

    def _outcome(self, cost: Number | None) -> str:
        if cost is None or self.ports.model.objective is None:
            return "has no solution" if cost is None else "has a solution"
        return f"has the best value {self._value(cost)}"

    # Deciding and checking

    def proof(self) -> Fields:
        """Of whether the claims hold, as JSON data. Raises Undecided."""
        proof: Fields = {"table": self._table_proof}
        if self.replaces is not None:
            proof["other"] = tables.prove_table(self.replaces.ports, self.parsimonious)
        if self.planar:
            drawing = planarity.prove_planarity(planarity.framed(self.instance, self.ports))
            proof["planarity"] = notation.write(drawing)
        return proof

    def decide(self, prove: bool = True) -> Decision[None, Written]:
        fault, facts = self._judged(proof := self.proof())
        if fault is not None:
            facts = {"failure": fault.failure, "explanation": fault.explanation}
            if fault.state is not None:
                facts["ports"] = list(
                    map(
                        list,
                        zip(
                            names(self.ports.names), names(self.ports.row(fault.state)), strict=True
                        ),
                    )
                )
        return Decision(
            "yes" if fault is None else "no", "table", proof=Written(proof), facts=facts
        )

    def check(self, certificate: Fields) -> Fields:
        fault, facts = self._judged(certificate["proof"])
        require(certificate["answer"] == ("yes" if fault is None else "no"), "the answer is wrong")
        return facts if fault is None else {"failure": fault.failure}

    def _judged(self, proof: Fields) -> tuple[Fault | None, Fields]:
        table = tables.checked_table(self.ports, proof["table"], self.parsimonious)
        states = list(self.ports.states())
        least = int(table.steps.min(initial=table.infinite))
        best = [s for s in states if table.steps[s] == least < table.infinite]
        facts: Fields = {"rows": len(states), "best_rows": len(best)}
        if best and self.ports.model.objective is not None:
            facts["value"] = number_to_json(self._value(table.cost(best[0]) or 0))
        fault = None if self.implements is None else self._against_relation(table, states, best)
        if fault is None and self.replaces is not None:
            other = tables.checked_table(self.replaces.ports, proof["other"], self.parsimonious)
            fault = self._against_gadget(table, other, states, facts)
        if fault is None and self.planar:
            drawing = notation.parse(Embedding | Kuratowski, proof["planarity"])
            if not is_planar(planarity.framed(self.instance, self.ports), drawing):
                why = "it cannot be drawn with its ports on the outer face, in their order"
                fault = Fault("planar", why)
        if fault is None and "best" in proof:  # it was found, and is compared with all others
            from reductions.gadgets.finding.optimality import measured

            facts = measured(self, table, proof["best"]) | facts
        return fault, facts

    def _against_relation(
        self, table: Table, states: list[State], best: list[State]
    ) -> Fault | None:
        reached = set(best)
        for state in states:
            wanted, cost = self.wanted(state), table.cost(state) if state in reached else None
            if wanted != (state in reached):
                outcome = self._outcome(table.cost(state))
                if wanted and table.cost(state) is not None:
                    outcome += (
                        f", though {self._value(table.cost(best[0]) or 0)} is reached elsewhere"
                    )
                relation = "holds" if wanted else "fails"
                why = f"at {self.describe(state)} the relation {relation}, but the gadget {outcome}"
                return Fault("behaviour", why, state)
            if cost is not None and table.counts is not None and table.counts[state] != 1:
                why = (
                    f"at {self.describe(state)} the gadget has {table.counts[state]} best solutions"
                )
                return Fault("count", why, state)
        return None

    def _against_gadget(
        self, ours: Table, theirs: Table, states: list[State], facts: Fields
    ) -> Fault | None:
        harmless = vars(type(self.instance)).get("harmless")
        if harmless is not None and not self.parsimonious:
            ours, theirs = _as_preferred(ours, harmless), _as_preferred(theirs, harmless)
        shift = None
        for state in states:
            a, b = ours.cost(state), theirs.cost(state)
            if a is not None and b is not None and shift is None:
                shift = a - b
            if (a is None) != (b is None) or (a is not None and b is not None and a - b != shift):
                why = f"at {self.describe(state)} it {self._outcome(a)}"
                why += f", and the other {self._outcome(b)}"
                if a is not None and b is not None:
                    why += f"; elsewhere they differ by {self._value(shift or 0)}"
                return Fault("behaviour", why, state)
            counted = a is not None and ours.counts is not None and theirs.counts is not None
            if counted and (n := ours.counts[state]) != (m := theirs.counts[state]):  # type: ignore[index]
                why = f"at {self.describe(state)} it has {n} best solutions, and the other has {m}"
                return Fault("count", why, state)
        if shift is not None and self.ports.model.objective is not None:
            facts["adds"] = number_to_json(self._value(shift))
        return None

    # JSON

    def to_json(self) -> Fields:
        instance = {"problem": self.instance.name, **self.instance.to_json()}
        data: Fields = {"instance": instance, "ports": names(self.ports.names)}
        if self.implements is not None:
            rows = map(self.ports.row, filter(self.wanted, self.ports.states()))
            data["implements"] = [[x if x is None else names([x])[0] for x in row] for row in rows]
        if self.replaces is not None:
            data["replaces"] = self.replaces.to_json()
        return data | {flag: True for flag in ("planar", "parsimonious") if vars(self)[flag]}

    @classmethod
    def from_json(cls, data: Fields, extra: dict[str, type[Problem]] | None = None) -> Self:
        claims = record(
            data, ["instance", "ports"], ["implements", "replaces", "planar", "parsimonious"]
        )
        with at("instance"):
            body = record(claims["instance"], ["problem"], claims.pop("instance") or ())
            instance = problems.named(body.pop("problem"), extra).from_json(body)
        if not all(isinstance(claims.get(flag, True), bool) for flag in ("planar", "parsimonious")):
            raise InputError("planar and parsimonious are true or false")
        if "implements" in claims:
            rows = (listed(row, "a row") for row in listed(claims["implements"], "implements"))
            claims["implements"] = [[x if x is None else label(x) for x in row] for row in rows]
        if "replaces" in claims:
            with at("replaces"):
                claims["replaces"] = cls.from_json(claims["replaces"], extra)
        return cls(instance, map(label, listed(claims.pop("ports"), "ports")), **claims)

    def copy(self) -> Self:
        return self  # nothing changes a gadget


def _as_preferred(table: Table, harmless: int) -> Table:
    """Whatever fits round a port fits round its harmless value, so that value's cost will do."""
    steps = table.steps.copy()
    for axis in range(steps.ndim):
        steps = np.minimum(steps, steps.take([harmless], axis))
    return Table(steps, table.infinite, table.constant, table.scale)
