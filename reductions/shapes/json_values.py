"""Python values as JSON and back, for the fields and solutions of any problem.

A value must come back as it was, or an instance could change its answer by being saved. So all
that JSON has no word for is tagged, as in {"set": [1, 2]}.
"""

import numbers
import re
import sys
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import Any

import numpy as np

from exact.errors import InputError, quoted
from exact.model.ordering import in_order
from exact.numbers.notation import native, rational, written

# The type that a bare JSON array stands for, by depth. The last one goes on for ever.
Arrays = tuple[type, ...]
_COLLECTIONS: dict[str, type] = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}
_GRAPHS = {name.lower(): name for name in ("MultiDiGraph", "MultiGraph", "DiGraph", "Graph")}
# How fractions and huge integers are written, and how a JSON number with a point arrives.
_NUMBER = re.compile(r"-?(\d+(/\d+|(\.\d+)?[eE][+-]?\d+|\.\d+)|\d{4000,})", re.ASCII)


def arrays_in(annotation: object) -> Arrays:
    """
    >>> arrays_in("list[tuple[int, int]]") == (list, tuple)
    True
    """
    words = re.findall(r"\b(list|tuple)\b", str(annotation).lower())
    return tuple(_COLLECTIONS[word] for word in words) or (list,)


def to_plain(value: Any, arrays: Arrays = (tuple,)) -> Any:
    if type(value) is int or (isinstance(value, numbers.Integral) and not isinstance(value, bool)):
        return written(int(value))
    if isinstance(value, str):
        return {"text": value} if _NUMBER.fullmatch(value) else value
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, np.bool_):
        return bool(value)
    for tag, kind in _COLLECTIONS.items():
        if type(value) is kind:
            members: Any = value
            members = in_order(members) if "set" in tag else members
            inner = (tuple,) if "set" in tag else arrays[1:] or arrays
            content = [to_plain(x, inner) for x in members]
            return content if kind is arrays[0] else {tag: content}
    if type(value) is dict:
        return {"map": [[to_plain(key), to_plain(x, (list,))] for key, x in value.items()]}
    if isinstance(value, Fraction):
        return f"{written(value.numerator)}/{written(value.denominator)}"
    if isinstance(value, float):
        return {"float": repr(float(value))}
    if isinstance(value, range):
        return {"range": names([value.start, value.stop, value.step])}
    if type(value) is np.ndarray:
        return {"array": [str(value.dtype), list(value.shape), names(value.ravel().tolist())]}
    for tag, name in _GRAPHS.items() if "networkx" in sys.modules else ():
        if isinstance(value, getattr(sys.modules["networkx"], name)):
            return {tag: _graph_to_plain(value)}
    return {"repr": repr(value)}


def _graph_to_plain(graph: Any) -> dict[str, Any]:
    edges = graph.edges(data=True, keys=True) if graph.is_multigraph() else graph.edges(data=True)
    labels = {
        "node_data": {v: data for v, data in graph.nodes(data=True) if data},
        "data": {key: x for key, x in graph.graph.items() if key != "name"},
    }
    return {
        "nodes": names(graph),
        "edges": names(edge[:2] if edge[2:] == ({},) else edge for edge in edges),
        **{key: to_plain(data) for key, data in labels.items() if data},
    }


def from_plain(value: Any, arrays: Arrays = (tuple,)) -> Any:
    if isinstance(value, list):
        inner = arrays[1:] or arrays
        return arrays[0](x if type(x) is int else from_plain(x, inner) for x in value)
    if isinstance(value, str) and _NUMBER.fullmatch(value):
        exact = native(rational(value))
        return exact if value.lstrip("-").isdigit() else Fraction(exact)  # type: ignore[arg-type]
    if not isinstance(value, dict):
        return value
    if "repr" in value:
        raise InputError(f"{quoted(value['repr'])} is of a type that JSON cannot hold")
    try:
        ((tag, content),) = value.items()
        return _tagged(tag, content, arrays)
    except (TypeError, ValueError, LookupError, AttributeError, OverflowError):
        raise InputError(f"{quoted(value)} is not a list, a number or a name") from None


def _tagged(tag: str, content: Any, arrays: Arrays) -> Any:
    if tag in _COLLECTIONS:
        inner = (tuple,) if "set" in tag else arrays[1:] or arrays
        return _COLLECTIONS[tag](from_plain(x, inner) for x in content)
    if tag in _GRAPHS:
        import networkx as nx

        graph = getattr(nx, _GRAPHS[tag])()
        graph.add_nodes_from(map(from_plain, content["nodes"]))
        for edge in map(from_plain, content["edges"]):
            if not 2 <= len(edge) <= 3 + graph.is_multigraph() or not all(
                v in graph for v in edge[:2]
            ):
                raise ValueError
            graph.add_edges_from([edge])
        graph.add_nodes_from(from_plain(content.get("node_data", {"map": []})).items())
        graph.graph.update(from_plain(content.get("data", {"map": []})))
        return graph
    readers: dict[str, Callable[[], Any]] = {
        "map": lambda: {from_plain(key): from_plain(x, (list,)) for key, x in content},
        "text": lambda: "" + content,
        "float": lambda: float(content),
        "range": lambda: range(*from_plain(content)),
        "array": lambda: np.fromiter(from_plain(content[2]), content[0]).reshape(content[1]),
    }
    return readers[tag]()


def names(values: Iterable[Any]) -> list[Any]:
    return [to_plain(value) for value in values]


def label(value: Any) -> Hashable:
    """A node's or element's name, from Python or JSON. Any other object goes by its repr."""
    if value is None:
        raise InputError("None cannot be a name")
    return _part_of_a_name(value)


def _part_of_a_name(value: Any) -> Hashable:
    if isinstance(value, list | tuple):
        return tuple(map(_part_of_a_name, value))
    if isinstance(value, dict) and len(value) == 1:
        ((tag, content),) = value.items()
        if tag == "frozenset" and isinstance(content, list):
            return frozenset(map(_part_of_a_name, content))
        if tag in ("repr", "text", "float", "range"):
            value = str(content) if tag == "repr" else from_plain(value)
    if not isinstance(value, Hashable):
        raise InputError(f"{quoted(value)} cannot be a name")
    return value


def members_named(data: Iterable[Any], among: Iterable[Hashable]) -> list[Hashable]:
    """A name that is not `among` them stays as it is, for the solution test to refuse."""
    known = {label(to_plain(member)): member for member in among if type(member) is not int}
    return [known.get(name, name) for name in map(label, data)]
