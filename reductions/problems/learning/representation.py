"""Learning against strategic representation: is there a family of k-sets with few errors?

Nair, Ghalme, Talgam-Cohen and Rosenfeld (2022).
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Self

from exact.check.base import require
from exact.check.items import check_conflict
from exact.check.lower_bound import check_lower_bound
from exact.check.zero_one import check_infeasible
from exact.errors import InputError, at, quoted
from exact.model.constraints import Constraints
from exact.model.items import Items
from exact.model.ordering import in_order
from exact.numbers.notation import integer, rational
from exact.proofs.decision import Decision
from exact.proofs.lower_bound import Conflict, LowerBound
from exact.proofs.notation import parse
from exact.proofs.zero_one import Refutation
from reductions.core.specialised import Specialised
from reductions.shapes.json_values import label, members_named, names
from reductions.shapes.validation import listed, record, whole

if TYPE_CHECKING:  # the checker loads no solver
    from exact.strategic.representation.users import Payoffs


class Representation(Specialised):
    """`items` are (attributes, ±1). The system shows between k1 and k2 of an item's attributes.

    A solution is a family of k-sets of attributes, with at most `errors` errors. With `errors`
    left out, `solve` finds the least error.
    """

    def __init__(
        self, items: Any, k: int, k1: int = 1, k2: int | None = None, errors: int | None = None
    ) -> None:
        self.items: list[tuple[frozenset[Hashable], int]] = []
        for i, item in enumerate(listed(items, "items")):
            with at(f"items[{i}]"):
                if len(item := listed(item, "an item")) != 2 or item[1] not in (1, -1):
                    raise InputError("an item is a set of attributes, with the label 1 or -1")
                self.items.append((frozenset(map(label, listed(item[0], "x"))), int(item[1])))
        self.k, self.k1 = whole(k, "k", 1), whole(k1, "k1", 1)
        self.k2 = max(self.k, self.k1) if k2 is None else whole(k2, "k2", 1)
        self.errors = None if errors is None else whole(errors, "errors")
        counts = Counter(self.items)
        self.attributes = in_order({a for x, _ in counts for a in x})
        self._bit = {a: 1 << j for j, a in enumerate(self.attributes)}
        masks = {(self._mask(x), y): count for (x, y), count in counts.items()}
        self.sample = Items(masks, self.k, self.k1, self.k2)

    def __repr__(self) -> str:
        return f"<Representation: {len(self.items)} items, k = {self.k}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Representation) and self.to_json() == other.to_json()

    def asks_optimum(self) -> bool:
        return self.errors is None

    def allowed_errors(self) -> int:
        return self.errors or 0

    def sizes(self) -> dict[str, int]:
        return {"n": len(self.attributes), "m": len(self.items)}

    def _mask(self, x: Iterable[Hashable]) -> int:
        return sum(map(self._bit.__getitem__, x))

    def _family(self, solution: Any) -> set[int]:
        members = [set(listed(t, "a member")) for t in listed(solution, "a family")]
        if any(len(t) != self.k for t in members):
            raise InputError(f"{quoted(solution)} is not a family of {self.k}-sets")
        return {self._mask(t) for t in members if t <= self._bit.keys()}

    def _named(self, family: Iterable[int]) -> set[frozenset[Hashable]]:
        return {frozenset(a for a, bit in self._bit.items() if t & bit) for t in family}

    def is_solution(self, solution: Any) -> bool:
        try:
            return self.sample.errors(self._family(solution)) <= self.allowed_errors()
        except InputError:
            return False

    def constraints(self) -> Constraints:
        bits, weights = self.sample.as_maxsat()
        bits.row(weights, high=self.allowed_errors())
        return bits

    def decode(self, true: set[int]) -> set[frozenset[Hashable]]:
        return self._named(t for v, t in enumerate(self.sample.candidates, 1) if v in true)

    def decide(
        self, prove: bool = True, min_errors: bool = False, route: str = "auto"
    ) -> Decision[Any, Any]:
        from exact.engines import zero_one
        from exact.strategic.representation import learners

        if route not in ("auto", "alg"):
            raise InputError(f"the route {quoted(route)} is not one of auto, alg")
        if self.errors is not None and not min_errors and route == "auto":
            found = zero_one.solve(self.constraints(), prove)
            return found.with_witness(None if found.witness is None else self.decode(found.witness))
        decision = learners.least_error(self.sample, route == "alg", self.allowed_errors())
        return decision.with_witness(self._named(decision.witness or set()))

    def naive_payoffs(self, value: Callable[[frozenset[Hashable]], Any]) -> "Payoffs":
        """(user, system), when she accepts each representation whose value is above 0."""
        from exact.strategic.representation import users

        return users.naive(self.sample, lambda z: value(*self._named([z])))

    def agnostic_payoffs(self, margin: Any = 0) -> "Payoffs":
        """(user, system), when she goes by the share of positive items alone."""
        from exact.strategic.representation import users

        return users.agnostic(self.sample, Fraction(str(rational(margin))))

    def check_refutation(self, proof: object) -> None:
        check_infeasible(self.constraints(), parse(Refutation, proof))

    def check_errors(self, certificate: dict[str, Any]) -> int:
        require("wrong" not in certificate, "it lists wrong items without proof")
        items, bound = self.sample, integer(certificate["lower_bound"], least=0)
        weights = list(items.counts.values())
        proof = parse(LowerBound[Conflict], certificate["proof"])
        check_lower_bound(weights, lambda core, _: check_conflict(items, core), bound, proof)
        return items.errors(self._family(self.solution_from_json(certificate["witness"])))

    def solution_to_json(self, solution: Any) -> Any:
        return [names(t) for t in in_order(in_order(t) for t in solution)]

    def solution_from_json(self, data: Any) -> Any:
        members = [listed(t, "a member") for t in listed(data, "a family")]
        found = iter(members_named((a for t in members for a in t), self.attributes))
        return {frozenset(next(found) for _ in t) for t in members}

    def to_json(self) -> dict[str, Any]:
        bound = {} if self.errors is None else {"errors": self.errors}
        items = [{"x": names(in_order(x)), "y": y} for x, y in self.items]
        return {"k": self.k, "k1": self.k1, "k2": self.k2, **bound, "items": items}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        data = record(data, ["items", "k"], ["k1", "k2", "errors"])
        items = []
        for i, item in enumerate(listed(data.pop("items"), "items")):
            with at(f"items[{i}]"):
                items.append((record(item, ["x", "y"])["x"], item["y"]))
        return cls(items, **data)
