"""Proofs that no better gadget exists, and what they refer to. docs/finding.md explains them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, product
from typing import Literal, NamedTuple, TypeAlias

from exact.model.constraints import Constraints
from exact.model.relations import Relation, Row, number_of
from exact.numbers.field import Q
from exact.proofs.notation import array
from exact.proofs.zero_one import Refutation

Table: TypeAlias = tuple[int, int, int, int]  # of a constraint on u and v, at 00, 01, 10 and 11
# With u = v, a clause is a unit.
CONSTRAINTS: dict[str, tuple[Table, ...]] = {
    "max-cut": ((0, 1, 1, 0),),
    "max-dicut": ((0, 0, 1, 0), (0, 1, 0, 0)),
    "max-2-sat": ((0, 1, 1, 1), (1, 0, 1, 1), (1, 1, 0, 1), (1, 1, 1, 0)),
}


class Assignment(NamedTuple):
    weight: Q
    ports: Row
    columns: Row  # a value for each column, read as a binary number whose first row is lowest


class RatioDual(NamedTuple):
    """In each constraint, the weighted assignments earn at least what the weighted rows do."""

    rows: tuple[Row, ...]
    weights: tuple[Q, ...]
    assignments: tuple[Assignment, ...]
    rule: Literal["ratio"] = "ratio"


@array
class Choice(NamedTuple):
    """A case for each value of the auxiliary bits at which this row has the penalty 0."""

    row: Row
    rule: Literal["choice"] = "choice"


@array
class Combination(NamedTuple):
    """Multiples of the penalty at some assignments to all the bits."""

    terms: tuple[tuple[Q, Row], ...]
    rule: Literal["combination"] = "combination"


PenaltyTree: TypeAlias = tuple[Choice | Combination, ...]


def monomials(bits: int) -> list[tuple[int, int]]:
    return [*((j, j) for j in range(bits)), *combinations(range(bits), 2)]


Use: TypeAlias = tuple[int, Row]  # a relation's position, and those of some of its rows


class NoSiggers(NamedTuple):
    """No Siggers operation preserves even these choices of four rows."""

    uses: tuple[Use, ...]
    refutation: Refutation
    rule: Literal["no-siggers"] = "no-siggers"


def scope_of(language: Sequence[Relation], use: Use) -> Row:
    """The arguments at which an operation is applied, down each column of the rows."""
    relation = language[use[0]]
    columns = zip(*(relation.rows[i] for i in use[1]), strict=True)
    return tuple(number_of(column, relation.domain) for column in columns)


def preserving(language: Sequence[Relation], arity: int, uses: Iterable[Use]) -> Constraints:
    """The variable t·domain + x + 1 says that the operation is x at the t-th arguments."""
    d = language[0].domain
    constraints = Constraints(d ** (arity + 1))
    for t in range(d**arity):
        own = range(t * d + 1, t * d + d + 1)
        constraints.clauses += [list(own), *([-u, -v] for u, v in combinations(own, 2))]
    others = [list(relation.others()) for relation in language]
    for use in uses:
        constraints.clauses += forbidding(scope_of(language, use), others[use[0]], d)
    return constraints


def forbidding(scope: Row, rows: Iterable[Row], d: int) -> list[list[int]]:
    return [list({-(t * d + x + 1): None for t, x in zip(scope, row, strict=True)}) for row in rows]


def siggers_pairs(d: int) -> list[tuple[int, int]]:
    """The arguments at which s(a, r, e, a) = s(r, a, r, e)."""
    triples = product(range(d), repeat=3)
    return [(number_of((a, r, e, a), d), number_of((r, a, r, e), d)) for a, r, e in triples]


def siggers_clauses(d: int) -> list[list[int]]:
    pairs = [(s, t) for s, t in siggers_pairs(d) if s != t]
    return [[-(s * d + x + 1), t * d + x + 1] for s, t in pairs for x in range(d)]


Progress: TypeAlias = Callable[[str], None]
