"""From the tables of a local reduction's parts to a theorem for every size.

Everything is a minimisation, and None is ∞. docs/certificates.md has the argument.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple, TypeAlias

from exact.check.base import require
from exact.model.terms import Number, exact_number
from exact.proofs.gadgets import LocalProof, State

Kind: TypeAlias = tuple[bool, ...]  # of a constraint: which of its variables are negated
Cost: TypeAlias = Number | None


class Affine(NamedTuple):
    """constant + n·n + m·m + k·k."""

    constant: Number = 0
    n: Number = 0
    m: Number = 0
    k: Number = 0


@dataclass
class Tables:
    """`shared` and `variable` have only their finite entries."""

    values: list[Number]  # u(x)
    relations: dict[Kind, dict[State, Cost]]  # R(x₁ … xₖ)
    bound: (
        int  # the source is YES iff its cost is at most bound·k; 0 if it has only hard constraints
    )
    shared: dict[State, Number]  # S(g)
    variable: dict[State, dict[State, Number]]  # V(g, p)
    constraint: dict[tuple[Kind, State], dict[tuple[State, ...], Cost]]  # C(g, p₁ … pₖ)
    threshold: Affine  # the target is YES iff its cost is at most this


class Row(NamedTuple):
    """An entry of a table that breaks its inequality."""

    part: str
    kind: Kind
    shared: State
    ports: tuple[State, ...]
    cost: Cost
    needed: str  # how the cost must compare with `limit`: ≤, ≥ or >
    limit: Cost


class Inequalities:
    def __init__(self, tables: Tables, proof: LocalProof) -> None:
        self.tables, self.proof = tables, proof
        self.a, self.base, self.each_variable, self.each_constraint = map(exact_number, proof[1:5])
        self.decoding = {each.shared: dict(each.values) for each in proof.decodings}

    def upper(self) -> Iterator[Row]:
        """Where an encoded solution of the source costs too much."""
        t, g, e = self.tables, self.proof.shared, self.proof.encoding
        if t.shared[g] > self.base:
            yield Row("shared", (), g, (), t.shared[g], "≤", self.base)
        for p, u in zip(e, t.values, strict=True):
            if t.variable[g][p] > (limit := self.each_variable + self.a * u):
                yield Row("variable", (), g, (p,), t.variable[g][p], "≤", limit)
        for kind, relation in t.relations.items():
            for xs, r in relation.items():
                cost = t.constraint[kind, g][ports := tuple(e[x] for x in xs)]
                if r is not None and (cost is None or cost > self.each_constraint + self.a * r):
                    limit = self.each_constraint + self.a * r
                    yield Row("constraint", kind, g, ports, cost, "≤", limit)

    def lower(self) -> Iterator[Row]:
        """Where a solution of the target costs less than what it decodes to."""
        t = self.tables
        for g, cost in t.shared.items():
            if cost < self.base:
                yield Row("shared", (), g, (), cost, "≥", self.base)
            d = self.decoding[g]
            for p in t.variable[g]:
                require(0 <= d[p] < len(t.values), "a decoded value is out of range")
                if row := self.variable_row(g, p, d[p]):
                    yield row
            for kind in t.relations:
                for ports in product(t.variable[g], repeat=len(kind)):
                    if row := self.constraint_row(kind, g, ports, tuple(d[p] for p in ports)):
                        yield row

    def variable_row(self, g: State, p: State, x: int) -> Row | None:
        cost, limit = (
            self.tables.variable[g][p],
            self.each_variable + self.a * self.tables.values[x],
        )
        return Row("variable", (), g, (p,), cost, "≥", limit) if cost < limit else None

    def constraint_row(
        self, kind: Kind, g: State, ports: tuple[State, ...], xs: State
    ) -> Row | None:
        t = self.tables
        cost, due = t.constraint[kind, g][ports], t.relations[kind][xs]
        if cost is None:
            return None
        if due is None and self.proof.form == "repair":
            repairs = (t.values[self.proof.harmless] - t.values[x] for x in xs)
            due = min((each for each in repairs if each >= 0), default=None)
        if due is None and self.proof.form == "tight":
            if cost >= self.each_constraint and self._excess(g, ports, cost) <= self.allowance():
                limit = cost + self.allowance() - self._excess(g, ports, cost)
                return Row("constraint", kind, g, ports, cost, ">", limit)
            due = 0
        if due is None:
            return Row("constraint", kind, g, ports, cost, "≥", None)
        limit = self.each_constraint + self.a * due
        return Row("constraint", kind, g, ports, cost, "≥", limit) if cost < limit else None

    def _excess(self, g: State, ports: tuple[State, ...], cost: Number) -> Number:
        """The least by which a solution with this row costs more than the sum of the βs.

        Only one variable's excess counts, since the ports may all be one variable's.
        """
        variables = [self.tables.variable[g][p] - self.each_variable for p in ports]
        own = self.tables.shared[g] - self.base + cost - self.each_constraint
        return own + max(variables, default=0)

    def total(self) -> Affine:
        """The target's optimum, where the source's is just at its bound."""
        return Affine(
            self.base, self.each_variable, self.each_constraint, self.a * self.tables.bound
        )

    def allowance(self) -> Number:
        return self.tables.threshold.constant - self.base

    def threshold_fits(self) -> bool:
        """A source's optimum is whole, so the next one is a whole step of `a` away."""
        within_a_step = self.proof.form == "tight" or self.allowance() < self.a
        return (
            self.tables.threshold[1:] == self.total()[1:]
            and self.allowance() >= 0
            and within_a_step
        )


def check_local(tables: Tables, proof: LocalProof) -> None:
    require(proof.factor > 0, "the factor is not positive")
    costs = [cost for relation in tables.relations.values() for cost in relation.values()]
    whole = all(c is None or c.denominator == 1 for c in [*costs, *tables.values])
    require(whole, "the source's costs are not whole")
    hard = all(cost in (0, None) for cost in costs)
    if proof.form == "tight":
        require(hard and not any(tables.values) and not tables.bound, "the source is no decision")
    else:
        require(proof.form in ("exact", "repair"), "the form is not tight, exact or repair")
    if proof.form == "repair":
        require(
            hard and 0 <= proof.harmless < len(tables.values), "there is nothing to repair with"
        )
        entries = (entry for relation in tables.relations.values() for entry in relation.items())
        require(
            all(r == 0 for xs, r in entries if proof.harmless in xs), "the value is not harmless"
        )
    inequalities = Inequalities(tables, proof)
    for rows in (inequalities.upper(), inequalities.lower()):
        for row in rows:
            require(False, f"a row of the {row.part} part's table breaks its inequality")
    require(inequalities.threshold_fits(), "the target's bound is not what the parts add up to")
