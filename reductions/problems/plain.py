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

from exact.model.errors import InputError, quoted
from exact.model.notation import native, rational, written

# The type that a bare JSON array stands for, by depth. The last one goes on for ever.
Arrays = tuple[type, ...]
_COLLECTIONS: dict[str, type] = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}
_GRAPHS = {name.lower(): name for name in ("MultiDiGraph", "MultiGraph", "DiGraph", "Graph")}
# How fractions and huge integers are written, and how a JSON number with a point arrives.
_NUMBER = re.compile(r"-?(\d+(/\d+|(\.\d+)?[eE][+-]?\d+|\.\d+)|\d{4000,})", re.ASCII)


def in_order(values: Iterable[Any]) -> list[Any]:
    """Sorted, even when names of several types are mixed."""
    return sorted(values, key=lambda v: (0, v, "") if type(v) is int else (1, 0, repr(v)))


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
    for tag, kind in _COLLECTIONS.items():
        if isinstance(value, kind):
            members: Any = in_order(value) if "set" in tag else value  # type: ignore[arg-type]
            inner = (tuple,) if "set" in tag else arrays[1:] or arrays
            content = [to_plain(x, inner) for x in members]
            return content if kind is arrays[0] else {tag: content}
    if isinstance(value, dict):
        return {"map": [[to_plain(key), to_plain(x, (list,))] for key, x in value.items()]}
    if isinstance(value, Fraction):
        return f"{written(value.numerator)}/{written(value.denominator)}"
    if isinstance(value, float):
        return {"float": repr(float(value))}
    if isinstance(value, range):
        return {"range": names([value.start, value.stop, value.step])}
    if isinstance(value, np.ndarray):
        return {"array": to_plain(value.tolist(), (list,))}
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
        return native(rational(value))
    if not isinstance(value, dict):
        return value
    if "repr" in value:
        raise InputError(f"{quoted(value['repr'])} is of a type that JSON cannot hold")
    try:
        ((tag, content),) = value.items()
        return _tagged(tag, content, arrays)
    except (TypeError, ValueError, KeyError, AttributeError):
        raise InputError(f"{quoted(value)} is not a list, a number or a name") from None


def _tagged(tag: str, content: Any, arrays: Arrays) -> Any:
    if tag in _COLLECTIONS:
        inner = (tuple,) if "set" in tag else arrays[1:] or arrays
        return _COLLECTIONS[tag](from_plain(x, inner) for x in content)
    if tag in _GRAPHS:
        import networkx as nx

        graph = getattr(nx, _GRAPHS[tag])()
        graph.add_nodes_from(from_plain(content["nodes"]))
        for edge in from_plain(content["edges"]):
            if len(edge) < 2 or not all(v in graph for v in edge[:2]):
                raise ValueError
            graph.add_edges_from([edge])
        graph.add_nodes_from(from_plain(content.get("node_data", {"map": []})).items())
        graph.graph.update(from_plain(content.get("data", {"map": []})))
        return graph
    readers: dict[str, Callable[[], Any]] = {
        "map": lambda: {from_plain(key): from_plain(x, (list,)) for key, x in content},
        "text": lambda: str(content),
        "float": lambda: float(content),
        "range": lambda: range(*from_plain(content)),
        "array": lambda: np.array(from_plain(content, (list,))),
    }
    return readers[tag]()


def names(values: Iterable[Any]) -> list[Any]:
    return [to_plain(value) for value in values]


def label(value: Any) -> Hashable:
    """A node's or element's name, from Python or JSON. Any other object goes by its repr."""
    if isinstance(value, list | tuple):
        return tuple(map(label, value))
    if isinstance(value, dict):
        value = value["repr"] if "repr" in value else from_plain(value)
    if not isinstance(value, Hashable) or value is None:
        raise InputError(f"{quoted(value)} cannot be a name")
    return value


def members_named(data: Iterable[Any], among: Iterable[Hashable]) -> list[Hashable]:
    """A name that is not `among` them stays as it is, for the solution test to refuse."""
    known = {label(to_plain(member)): member for member in among if type(member) is not int}
    return [known.get(name, name) for name in map(label, data)]
