"""Search for an operation that preserves some relations and meets further clauses."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from exact.budget import spend
from exact.engines import zero_one
from exact.model.relations import Relation, number_of
from exact.proofs.synthesis import Use, preserving
from exact.proofs.zero_one import Refutation

_AT_ONCE = 300  # broken uses that are added for each relation in one round


class Searched(NamedTuple):
    """An operation's values, or else uses that no such operation preserves."""

    values: list[int] | None
    uses: list[Use]
    refutation: Refutation | None = None


def find_operation(
    language: Sequence[Relation], arity: int, clauses: list[list[int]], prove: bool
) -> Searched:
    """There are too many uses to state them all, so each is added when an attempt breaks it."""
    d, uses, rng = language[0].domain, list[Use](), Random(0)
    while True:
        constraints = preserving(language, arity, uses)
        constraints.clauses += clauses
        true = zero_one.solve(constraints, prove=False).witness
        if true is None:
            return Searched(None, uses, zero_one.solve(constraints).proof if prove else None)
        values = [(v - 1) % d for v in sorted(true)]
        broken = [
            (i, rows)
            for i, each in enumerate(language)
            for rows in _broken(each, arity, values, rng)
        ]
        if not broken:
            return Searched(values, uses)
        uses += broken


def _broken(
    relation: Relation, arity: int, values: list[int], rng: Random
) -> list[tuple[int, ...]]:
    d, shape = relation.domain, (len(relation.rows),) * arity
    spend(len(relation.rows) ** arity * relation.width / 2000)
    operation = np.array(values, np.int32).reshape((d,) * arity)
    images = np.zeros(shape, np.int32)
    for column in zip(*relation.rows, strict=True):
        images = images * d + operation[np.ix_(*[column] * arity)]
    allowed = np.zeros(d**relation.width, bool)
    allowed[[number_of(row, d) for row in relation.rows]] = True
    places = np.flatnonzero(~allowed[images])
    chosen = places[rng.sample(range(len(places)), min(len(places), _AT_ONCE))]
    return list(map(tuple, np.transpose(np.unravel_index(chosen, shape)).tolist()))
