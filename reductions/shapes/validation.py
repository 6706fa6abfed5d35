"""Checks on the fields of an instance, whether they come from Python or from JSON."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from exact import limits
from exact.errors import InputError, at, quoted
from exact.numbers.notation import integer


def listed(value: Any, what: str) -> list[Any]:
    if type(value) in (list, tuple):
        return list(value)
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise InputError(f"{what} must be a list, not {quoted(value)}")
    return list(value)


def whole(value: Any, what: str, least: int | None = 0) -> int:
    if type(value) is int and (least is None or value >= least):
        return value
    with at(what):
        return integer(value, least)


def wholes(values: Any, what: str, least: int | None = 0) -> list[int]:
    values = listed(values, what)
    limits.at_most(limits.VARIABLES, len(values), f"the length of {what}")
    if set(map(type, values)) <= {int} and (least is None or min(values, default=0) >= least):
        return list(values)
    return [whole(x, f"{what}[{i}]", least) for i, x in enumerate(values)]


def indices(values: Any, what: str, count: int) -> list[int]:
    chosen = wholes(values, what)
    if max(chosen, default=-1) >= count:
        raise InputError(f"{what}: {quoted(max(chosen))} is not an index below {count}")
    return chosen


def record(value: Any, required: Collection[str], optional: Collection[str] = ()) -> dict[str, Any]:
    """An object with just these keys. A misspelt key must not pass as a missing option."""
    if not isinstance(value, Mapping):
        raise InputError(f"expected an object with {', '.join(required) or 'named fields'}")
    for key in value:
        if key not in required and key not in optional:
            known = ", ".join([*required, *optional])
            raise InputError(f"unknown field {quoted(key)}; the fields here are {known}")
    for key in required:
        if key not in value:
            raise InputError(f'the field "{key}" is missing')
    return dict(value)
