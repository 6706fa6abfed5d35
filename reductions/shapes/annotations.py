"""Which shapes a problem's annotations stand for. docs/modelling.md has the table."""

from __future__ import annotations

import dataclasses
import sys
from collections.abc import Hashable
from fractions import Fraction
from functools import partial
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias, Union, get_args, get_origin

from reductions.shapes.formulas import Formula
from reductions.shapes.graphs import GraphShape, NodeList
from reductions.shapes.json_values import arrays_in
from reductions.shapes.numbers import LinearRows, Numbers, QuadraticTerms, Row, Scalar
from reductions.shapes.set_systems import SetSystem, Universe
from reductions.shapes.shape import Opaque, Shape

if TYPE_CHECKING:
    from reductions.shapes.graphs import Graph

# An annotation may carry a function from the field's name to its shape.
Natural: TypeAlias = Annotated[int, partial(Scalar, least=0)]
Bound: TypeAlias = Annotated[int | None, partial(Scalar, least=0, optional=True)]
RationalBound: TypeAlias = Annotated[
    int | Fraction | None, partial(Scalar, whole=False, optional=True)
]
WeightBound: TypeAlias = Annotated[
    int | Fraction | None, partial(Scalar, least=0, whole=False, optional=True)
]
Naturals: TypeAlias = Annotated[list[int], partial(Numbers, least=0)]
Positives: TypeAlias = Annotated[list[int], partial(Numbers, least=1)]
SimpleGraph: TypeAlias = Annotated["Graph", GraphShape]
SimpleDigraph: TypeAlias = Annotated["Graph", partial(GraphShape, directed=True)]
WeightedGraph: TypeAlias = Annotated["Graph", partial(GraphShape, labels="weights")]
WeightedDigraph: TypeAlias = Annotated[
    "Graph", partial(GraphShape, directed=True, labels="weights")
]
Nodes: TypeAlias = Annotated[list[Hashable], NodeList]
Clauses: TypeAlias = Annotated[list[list[int]], partial(Formula, count="variables")]
TwoClauses: TypeAlias = Annotated[list[list[int]], partial(Formula, count="variables", widest=2)]
ThreeClauses: TypeAlias = Annotated[list[list[int]], partial(Formula, count="variables", widest=3)]
ExactlyThree: TypeAlias = Annotated[
    list[list[int]], partial(Formula, count="variables", narrowest=3, widest=3)
]
Elements: TypeAlias = Annotated[list[Hashable], Universe]
Sets: TypeAlias = Annotated[list[list[Hashable]], partial(SetSystem, ground="universe")]
Triples: TypeAlias = Annotated[list[list[Hashable]], partial(SetSystem, ground="universe", width=3)]
Rows: TypeAlias = Annotated[list[Row], partial(LinearRows, count="variables")]
Terms: TypeAlias = Annotated[dict[tuple[Any, Any], int | Fraction], QuadraticTerms]
SpinTerms: TypeAlias = Annotated[
    dict[tuple[Any, Any], int | Fraction], partial(QuadraticTerms, spins=True)
]

_COLLECTIONS = (list, tuple, set, frozenset)
_SET_SYSTEMS = ("sets", "subsets", "family", "collection", "triples", "hyperedges")


def opaque(field: dataclasses.Field[Any]) -> Opaque:
    return Opaque(field.name, arrays_in(field.type))


def shapes_of(cls: type) -> list[Shape]:
    """One for each field, in order."""
    kinds = {field.name: _resolved(cls, field) for field in dataclasses.fields(cls)}
    shapes: dict[str, Shape] = {}
    for field in dataclasses.fields(cls):
        shapes[field.name] = _shape(field.name, kinds, shapes) or opaque(field)
    return list(shapes.values())


def _resolved(cls: type, field: dataclasses.Field[Any]) -> object:
    """Under `from __future__ import annotations` an annotation is still source code."""
    if not isinstance(field.type, str):
        return field.type
    owner = next(
        base for base in cls.__mro__ if field.name in vars(base).get("__annotations__", ())
    )
    scope = {
        "nx": sys.modules.get("networkx"),
        **getattr(sys.modules.get(owner.__module__), "__dict__", {}),
    }
    try:
        return eval(field.type, scope)
    except (NameError, AttributeError, TypeError):
        return Any


def _shape(name: str, kinds: dict[str, object], earlier: dict[str, Shape]) -> Shape | None:
    kind = kinds[name]
    if get_origin(kind) is Annotated and callable(make := get_args(kind)[-1]):
        shape = make(name)
        return shape if isinstance(shape, Shape) else None
    options = set(get_args(kind)) if get_origin(kind) in (Union, UnionType) else {kind}
    if options & {int, Fraction, float} and options <= {int, Fraction, float, NoneType}:
        return Scalar(name, whole=options <= {int, NoneType}, optional=NoneType in options)
    base = get_origin(kind) or kind
    if getattr(base, "__module__", "").startswith("networkx"):
        title = getattr(base, "__name__", "")
        return (
            GraphShape(name, title == "DiGraph", "any") if title in ("Graph", "DiGraph") else None
        )
    if base not in _COLLECTIONS:
        return None
    later = list(kinds)[len(earlier) + 1 :]
    if later and _holds_sets(later[0], kinds[later[0]]) and _inner(kind) is None:
        return Universe(name, base)
    return _collection(name, kind, earlier)


def _inner(kind: object) -> type | None:
    """The collection that this collection holds, if it holds one."""
    member = next(iter(get_args(kind)), None)
    inner = get_origin(member) or member
    return inner if inner in _COLLECTIONS else None


def _holds_sets(name: str, kind: object) -> bool:
    if name == "clauses" or (get_origin(kind) or kind) not in (list, tuple):
        return False
    return name in _SET_SYSTEMS or _inner(kind) in (set, frozenset)


def _width(kind: object) -> int | None:
    """The length of a tuple of whole numbers."""
    parts = get_args(kind)
    return len(parts) if get_origin(kind) is tuple and set(parts) == {int} else None


def _collection(name: str, kind: object, earlier: dict[str, Shape]) -> Shape | None:
    member, inner = next(iter(get_args(kind)), None), _inner(kind)
    before = next(reversed(earlier.values()), None)
    count = before.field if isinstance(before, Scalar) and before.field != "k" else None
    if name == "clauses" and inner in (list, tuple, None):
        if width := _width(member):
            return Formula(name, count, width, width, tuple)
        return Formula(name, count, container=inner or list)
    if _holds_sets(name, kind):
        ground = before.field if isinstance(before, Universe) else count
        width = _width(member) or (3 if name == "triples" else None)
        return SetSystem(name, ground, count is not None, inner or list, width)
    outer = get_origin(kind)
    any_length = outer is list or (outer is tuple and get_args(kind)[1:] == (...,))
    # Tuples after a count are likely to be indices, as edges are, and not free numbers.
    if any_length and (member is int or (_width(member) and count is None)):
        return Numbers(name, width=_width(member), container=outer or list)
    return None
