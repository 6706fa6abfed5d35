"""The tables of a local reduction's parts, and of its source's terms, from the problems' models."""

import math
from collections.abc import Callable, Hashable, Sequence
from itertools import chain, product
from typing import TypeAlias

from exact import limits
from exact.budget import Undecided
from exact.check.local import Affine, Cost, Kind, Tables
from exact.check.tables import Table, eliminate
from exact.errors import InputError
from exact.model.terms import Number
from exact.proofs.gadgets import State
from reductions.gadgets.construction import Construction, Copy
from reductions.gadgets.ends import End, Stamped
from reductions.gadgets.ports import Ports, ports_of

Ordering: TypeAlias = Callable[[Ports], Sequence[int]]
Lookup: TypeAlias = Callable[[State], Cost]


def ports_in(
    end: End, stamped: Stamped, names: Sequence[Hashable], bound: Number | None
) -> tuple[Ports, Number]:
    """The instance with these names as its ports, and the constant that it leaves out."""
    instance, constant = end.instance(stamped, bound)
    key = dict(zip(stamped.names, end.keys(stamped.names), strict=True))
    return ports_of(instance, [key[name] for name in names]), constant


class PartTables:
    """Raises Undecided where this method does not apply."""

    def __init__(self, construction: Construction, ordering: Ordering) -> None:
        self.construction, self.ordering = construction, ordering
        c = construction
        for end in (c.source, c.target):
            if not end.is_local:
                raise Undecided(f"{end.kind.name} is not known to be a sum of local terms")
        if c.target.is_restricted:
            raise Undecided(f"tables cannot show that every output is a {c.target.kind.name}")
        if not c.is_bounded():
            raise Undecided("clauses of any width would take endlessly many tables")
        if c.threshold is None:
            raise Undecided("k is not a linear function of n, m and k")
        self.threshold = c.threshold
        self.source_bound = self._colours(c.source, c.source_k, "give source_k=")
        constant = None if any(c.threshold[1:]) else c.target.rounded(c.threshold.constant, c.sign)
        self.target_bound = self._colours(c.target, constant, "k must be a number")

    def _colours(self, end: End, fixed: Number | None, advice: str) -> Number | None:
        """The bound, where the tables depend on it, as they do on a number of colours."""
        try:
            ports_in(end, Stamped([1], []), [1], None)
        except InputError:
            if fixed is None or fixed < 1:
                raise Undecided(
                    f"the tables of {end.kind.name} depend on its bound; {advice}"
                ) from None
            return fixed
        return None

    def _lookup(
        self, end: End, stamped: Stamped, names: Sequence[Hashable], bound: Number | None
    ) -> tuple[Lookup, Ports]:
        try:
            ports, constant = ports_in(end, stamped, names, bound)
        except InputError as error:
            raise Undecided(str(error)) from None
        table: Table = eliminate(ports.model, ports.positions, self.ordering(ports), False)

        def cost(state: State) -> Cost:
            own = table.cost(state)
            return None if own is None else own + constant

        return cost, ports

    def _own_cost(
        self, end: End, stamped: Stamped, names: list[Hashable], lent: int, bound: Number | None
    ) -> tuple[Lookup, Ports]:
        """Less what the first `lent` ports cost by themselves, which their owners have counted."""
        whole, ports = self._lookup(end, stamped, names, bound)
        alone, _ = self._lookup(end, Stamped(names[:lent], []), names[:lent], bound)

        def cost(state: State) -> Cost:
            own, base = whole(state), alone(state[:lent])
            assert base is not None
            return None if own is None else own - base

        return cost, ports

    def _part(self, copy: Copy, lent: int) -> tuple[Lookup, Ports]:
        c, n = self.construction, len(copy.variables)
        return self._own_cost(
            c.target, c.stamped(n, [copy]), c.borrowed(n), lent, self.target_bound
        )

    def _relation(self, kind: Kind) -> dict[State, Cost]:
        names: list[Hashable] = list(range(1, len(kind) + 1))
        stamped = Stamped(names, [(list(zip(names, kind, strict=True)), 1)])
        cost, ports = self._own_cost(
            self.construction.source, stamped, names, len(names), self.source_bound
        )
        return {state: cost(state) for state in ports.states()}

    def tables(self) -> Tables:
        c = self.construction
        value, one = self._own_cost(c.source, Stamped([1], []), [1], 0, self.source_bound)
        values = [value(state) or 0 for state in one.states()]
        relations = {kind: self._relation(kind) for kind in c.kinds}
        cost, ports = self._part(Copy(c.once, ("once",), ()), 0)
        shared = {g: own for g in ports.states() if (own := cost(g)) is not None}
        cost, ports = self._part(Copy(c.variable, ("variable", 1), (1,)), len(c.shared))
        states = list(product(*map(range, ports.shape[len(c.shared) :])))
        variable = {g: {p: own for p in states if (own := cost(g + p)) is not None} for g in shared}
        rows = sum(
            math.prod([len(variable[g]) * len(values)] * len(kind))
            for g in shared
            for kind in c.kinds
        )
        if rows > limits.LOCAL_ROWS:
            raise Undecided(
                f"the parts' ports have {rows:,} combinations, past {limits.LOCAL_ROWS:,}"
            )
        constraint = {}
        for kind in c.kinds:
            copy = Copy(c.constraint(kind), (0,), range(1, len(kind) + 1))
            cost, _ = self._part(copy, len(c.borrowed(len(kind))))
            for g in shared:
                combinations = product(variable[g], repeat=len(kind))
                constraint[kind, g] = {ps: cost(tuple(chain(g, *ps))) for ps in combinations}
        objective = one.model.objective
        self.sign = 0 if ports.model.objective is None else ports.model.objective.sign
        threshold = Affine(*(-self.sign * x for x in self.threshold))
        if c.source_k is not None and objective is not None:
            raise Undecided("source_k= is for a number of colours; leave it out")
        bound = 0 if objective is None else -objective.sign
        return Tables(values, relations, bound, shared, variable, constraint, threshold)
