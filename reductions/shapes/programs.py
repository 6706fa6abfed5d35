"""The parts of a linear program whose variables have names, and whose numbers are rational."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from exact import limits
from exact.errors import InputError, at, quoted
from exact.model.terms import Number
from reductions.shapes.numbers import bits_of, number_to_json, read_number
from reductions.shapes.shape import Fields, Shape
from reductions.shapes.validation import listed

Coefficients: TypeAlias = dict[str, Number]


class Domain(NamedTuple):
    kind: Literal["integer", "real"]
    low: Number | None
    high: Number | None


class NamedRow(NamedTuple):
    a: Coefficients
    low: Number | None
    high: Number | None


class Aim(NamedTuple):
    sense: Literal["min", "max"]
    a: Coefficients
    constant: Number


def _ends(low: object, high: object) -> tuple[Number | None, Number | None]:
    return None if low is None else read_number(low), None if high is None else read_number(high)


def _ends_to_json(low: Number | None, high: Number | None) -> list[int | str | None]:
    return [None if x is None else number_to_json(x) for x in (low, high)]


def _coefficients(given: object, variables: Container[str]) -> Coefficients:
    if not isinstance(given, Mapping):
        raise InputError(f"{quoted(given)} does not map names to coefficients")
    for name in given:
        if name not in variables:
            raise InputError(f"{quoted(name)} is not one of the variables")
    return {name: read_number(x) for name, x in given.items()}


def _coefficients_to_json(a: Coefficients) -> dict[str, int | str]:
    return {name: number_to_json(x) for name, x in a.items()}


@dataclass(frozen=True)
class Domains(Shape):
    """{name: (kind, low, high)}. A real's bounds may be None."""

    def validated(self, values: Fields) -> Fields:
        given, domains = values[self.field], {}
        if not isinstance(given, Mapping) or not all(type(name) is str for name in given):
            raise InputError(f"{self.field} must map names to [kind, low, high]")
        limits.at_most(limits.VARIABLES, len(given), "the number of variables")
        for name, domain in given.items():
            with at(f"the variable {quoted(name)}"):
                parts = listed(domain, "it")
                if len(parts) != 3 or parts[0] not in ("integer", "real"):
                    raise InputError('expected ["integer", low, high] or ["real", low, high]')
                low, high = _ends(*parts[1:])
                if parts[0] == "integer" and None in (low, high):
                    side = "lower" if low is None else "upper"
                    raise InputError(f"an unbounded integer is not decided; give its {side} bound")
                domains[name] = Domain(parts[0], low, high)
        return {self.field: domains}

    def sizes(self, values: Fields) -> dict[str, int]:
        return {"n": len(values[self.field])}

    def to_json(self, values: Fields) -> Fields:
        domains = values[self.field].items()
        return {
            self.field: {name: [kind, *_ends_to_json(*ends)] for name, (kind, *ends) in domains}
        }


@dataclass(frozen=True)
class NamedRows(Shape):
    """Rows ({name: coefficient}, low, high) over the field `variables`."""

    def validated(self, values: Fields) -> Fields:
        rows = []
        for i, row in enumerate(listed(values[self.field], self.field)):
            with at(f"{self.field}[{i}]"):
                if len(parts := listed(row, "a row")) != 3:
                    raise InputError("a row is [coefficients, low, high]")
                a = _coefficients(parts[0], values["variables"])
                rows.append(NamedRow(a, *_ends(*parts[1:])))
        return {self.field: rows}

    def sizes(self, values: Fields) -> dict[str, int]:
        rows = values[self.field]
        return {"m": len(rows), "bits": max((bits_of(row.a.values()) for row in rows), default=0)}

    def to_json(self, values: Fields) -> Fields:
        rows = values[self.field]
        return {
            self.field: [[_coefficients_to_json(a), *_ends_to_json(*ends)] for a, *ends in rows]
        }


@dataclass(frozen=True)
class OptionalAim(Shape):
    """(sense, {name: coefficient}, constant) over the field `variables`, or None."""

    def validated(self, values: Fields) -> Fields:
        if values[self.field] is None:
            return {}
        with at(self.field):
            parts = listed(values[self.field], "it")
            if len(parts) != 3 or parts[0] not in ("min", "max"):
                raise InputError('expected ["min" or "max", coefficients, constant]')
            a = _coefficients(parts[1], values["variables"])
            return {self.field: Aim(parts[0], a, read_number(parts[2]))}

    def to_json(self, values: Fields) -> Fields:
        if values[self.field] is None:
            return {self.field: None}
        sense, a, constant = values[self.field]
        return {self.field: [sense, _coefficients_to_json(a), number_to_json(constant)]}
