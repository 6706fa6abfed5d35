"""Single numbers, such as bounds, and lists and tables of numbers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from exact.errors import InputError, at, quoted
from exact.model.terms import Number, exact_number
from exact.numbers.field import Q
from exact.numbers.notation import rational, written
from reductions.shapes.json_values import label, names
from reductions.shapes.shape import Fields, Shape
from reductions.shapes.validation import indices, listed, whole, wholes


def read_number(value: object) -> Number:
    return value if type(value) is int else exact_number(rational(value))


def number_to_json(x: Number) -> int | str:
    return written(Q(x.numerator, x.denominator))


def bits_of(numbers: Iterable[Number]) -> int:
    """Of the sum of their sizes."""
    return int(sum([x if x > 0 else -x for x in numbers])).bit_length()


@dataclass(frozen=True)
class Scalar(Shape):
    """One number. With `optional` it may be None, which asks for the optimum."""

    least: int | None = None
    whole: bool = True
    optional: bool = False

    def validated(self, values: Fields) -> Fields:
        x = values[self.field]
        if x is None and self.optional:
            return {}
        if type(x) is int and (self.least is None or x >= self.least):
            return {}
        if self.whole:
            return {self.field: whole(x, self.field, self.least)}
        with at(self.field):
            x = read_number(x)
            if self.least is not None and x < self.least:
                raise InputError(f"{x} is below {self.least}")
        return {self.field: x}

    def sizes(self, values: Fields) -> dict[str, int]:
        x = values[self.field]
        return {self.field: x} if self.field in ("k", "n", "m") and type(x) is int else {}

    def to_json(self, values: Fields) -> Fields:
        x = values[self.field]
        return {} if x is None else {self.field: number_to_json(x)}


@dataclass(frozen=True)
class Numbers(Shape):
    """A list of whole numbers or, with `width`, of tuples of that many."""

    least: int | None = None
    width: int | None = None
    container: type = list

    def validated(self, values: Fields) -> Fields:
        if self.width is None:
            return {self.field: self.container(wholes(values[self.field], self.field, self.least))}
        rows = []
        for i, row in enumerate(listed(values[self.field], self.field)):
            rows.append(tuple(wholes(row, f"{self.field}[{i}]", self.least)))
            if len(rows[-1]) != self.width:
                raise InputError(f"{self.field}[{i}] must have {self.width} numbers")
        return {self.field: self.container(rows)}

    def sizes(self, values: Fields) -> dict[str, int]:
        entries = values[self.field]
        numbers = entries if self.width is None else (x for row in entries for x in row)
        return {"n": len(entries), "bits": bits_of(numbers)}

    def to_json(self, values: Fields) -> Fields:
        return {self.field: names(values[self.field])}


Row = tuple[dict[int, int], int | None, int | None]


@dataclass(frozen=True)
class LinearRows(Shape):
    """Rows (a, low, high) over the variables that the field `count` numbers from 0."""

    count: str

    def validated(self, values: Fields) -> Fields:
        rows = []
        for i, row in enumerate(listed(values[self.field], self.field)):
            with at(f"{self.field}[{i}]"):
                rows.append(_row(listed(row, "a row"), values[self.count]))
        return {self.field: rows}

    def sizes(self, values: Fields) -> dict[str, int]:
        rows = values[self.field]
        bits = max((bits_of(a.values()) for a, _, _ in rows), default=0)
        return {"n": values[self.count], "m": len(rows), "bits": bits}

    def to_json(self, values: Fields) -> Fields:
        rows = [
            [{str(j): written(x) for j, x in a.items()}, *names(bounds)]
            for a, *bounds in values[self.field]
        ]
        return {self.field: rows}


def _row(row: list[Any], count: int) -> Row:
    if len(row) != 3:
        raise InputError("a row is [coefficients, low, high]")
    a = row[0] if isinstance(row[0], dict | Mapping) else dict(enumerate(listed(row[0], "a")))
    columns = indices(list(a), "a", count)
    if len(set(columns)) < len(columns):
        raise InputError("an index appears twice")
    terms = zip(columns, wholes(a.values(), "a", None), strict=True)
    low, high = (x if x is None else whole(x, "a bound", None) for x in row[1:])
    return {j: x for j, x in terms if x}, low, high


@dataclass(frozen=True)
class QuadraticTerms(Shape):
    """{(u, v): weight}, where (v, v) is linear. In JSON, a list of [u, v, weight]."""

    spins: bool = False  # the variables are ±1, and not bits

    def validated(self, values: Fields) -> Fields:
        given, terms = values[self.field], {}
        if not isinstance(given, Mapping):
            raise InputError(f"{self.field} must be a dict from pairs (u, v) to weights")
        for pair, weight in given.items():
            with at(f"{self.field}[{quoted(pair)}]"):
                if not isinstance(pair, tuple) or len(pair) != 2:
                    raise InputError("a key is a pair (u, v); write (v, v) for a linear term")
                terms[pair] = read_number(weight)
        return {self.field: terms}

    def sizes(self, values: Fields) -> dict[str, int]:
        terms = values[self.field]
        n = len({v for pair in terms for v in pair})
        return {"n": n, "m": len(terms), "bits": bits_of(terms.values())}

    def to_json(self, values: Fields) -> Fields:
        terms = values[self.field].items()
        return {self.field: [[*names(pair), number_to_json(weight)] for pair, weight in terms]}

    def from_json(self, data: Fields) -> Fields:
        terms = {}
        for i, term in enumerate(listed(data[self.field], self.field)):
            with at(f"{self.field}[{i}]"):
                if len(listed(term, "a term")) != 3:
                    raise InputError("a term is [u, v, weight]")
                if (pair := (label(term[0]), label(term[1]))) in terms:
                    raise InputError(f"the pair {quoted(pair)} appears twice")
                terms[pair] = term[2]
        return {self.field: terms}
