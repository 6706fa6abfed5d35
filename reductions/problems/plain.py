"""Python values as JSON and back, for the fields and solutions of any problem."""

import numbers
import sys
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from exact.model.errors import InputError, quoted
from exact.model.notation import integer, native, rational, written


def in_order(values: Iterable[Any]) -> list[Any]:
    """Sorted, even when names of several types are mixed."""
    return sorted(values, key=lambda v: (0, v, "") if type(v) is int else (1, 0, repr(v)))


def to_plain(value: Any) -> Any:
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, numbers.Integral):
        return written(int(value))
    if isinstance(value, list | tuple | range):
        return [to_plain(x) for x in value]
    if isinstance(value, set | frozenset):
        return {"set": [to_plain(x) for x in in_order(value)]}
    if isinstance(value, dict):
        return {"map": [to_plain((key, value[key])) for key in in_order(value)]}
    if isinstance(value, Fraction | float):
        return {"number": str(value)}
    if "networkx" in sys.modules and isinstance(value, sys.modules["networkx"].Graph):
        from reductions.problems.graphs import graph_to_json

        return {"graph": graph_to_json(value)}
    return repr(value)


def from_plain(value: Any, sequence: type = tuple) -> Any:
    """JSON arrays become `sequence`."""
    if isinstance(value, list):
        return sequence(from_plain(x, sequence) for x in value)
    if not isinstance(value, dict):
        too_long_for_json = isinstance(value, str) and len(value) > 4000
        return integer(value) if too_long_for_json else value
    if list(value) not in (["graph"], ["number"], ["set"], ["map"]):
        raise InputError(f"{quoted(value)} is not a list, a number or a name")
    ((kind, content),) = value.items()
    if kind == "graph":
        from reductions.problems.graphs import graph_from_json

        return graph_from_json(content)
    if kind == "number":
        return native(rational(content))
    try:
        return {"set": frozenset, "map": dict}[kind](from_plain(content))
    except (TypeError, ValueError):
        raise InputError(f"{quoted(content)} is not a {kind}") from None
