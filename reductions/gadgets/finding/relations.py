"""A relation as a user gives it: as text, as rows, or as a predicate."""

import inspect
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import TypeAlias

from exact import limits
from exact.errors import InputError, quoted
from exact.model.relations import Relation, Row
from reductions.core.blame import Defining
from reductions.shapes.validation import listed, whole, wholes

Given: TypeAlias = str | Iterable[str | Sequence[int]] | Callable[..., object]


def _row(given: object) -> Row:
    if not isinstance(given, str):
        return tuple(
            wholes([int(x) if isinstance(x, bool) else x for x in listed(given, "a row")], "a row")
        )
    if not re.fullmatch("[0-9]+", given.strip()):
        raise InputError(f"{quoted(given)} is no row; write rows of digits, as in 001,010,100")
    return tuple(map(int, given.strip()))


def _rows(given: Given, domain: int) -> list[Row]:
    if callable(given):
        parameters = inspect.signature(given).parameters.values()
        if any(p.kind is p.VAR_POSITIONAL for p in parameters):
            raise InputError("a predicate needs one named parameter for each port")
        width = sum(p.default is p.empty for p in parameters)
        limits.at_most(limits.RELATION_CELLS, domain**width, "the number of possible rows")
        with Defining(Relation, "the predicate of a"):
            rows = [row for row in product(range(domain), repeat=width) if given(*row)]
    else:
        rows = list(
            map(_row, given.split(",") if isinstance(given, str) else listed(given, "a relation"))
        )
    if not rows or not rows[0]:
        raise InputError("a relation needs at least one row and one port")
    if any(len(row) != len(rows[0]) for row in rows):
        raise InputError("the rows of a relation must all have one length")
    return sorted(set(rows))


def read_relations(given: Sequence[Given], domain: int | None) -> list[Relation]:
    """With no `domain`, the values are 0 and 1, or as many as the rows use."""
    stated = None if domain is None else whole(domain, "the domain", least=2)
    limits.at_most(limits.DOMAIN, stated or 2, "the number of values")
    rows = [_rows(each, stated or 2) for each in given]
    used = 1 + max(x for own in rows for row in own for x in row)
    if stated is not None and used > stated:
        raise InputError(
            f"a row has the value {used - 1}, and the values here are 0 to {stated - 1}"
        )
    values = stated or max(used, 2)
    limits.at_most(limits.DOMAIN, values, "the number of values")
    for own in rows:
        limits.at_most(limits.RELATION_CELLS, values ** len(own[0]), "the number of possible rows")
    return [Relation(tuple(own), values) for own in rows]


def text_of(relation: Relation) -> str:
    return ",".join("".join(map(str, row)) for row in relation.rows)
