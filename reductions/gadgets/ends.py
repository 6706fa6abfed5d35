"""The two ends of a local reduction: how a source is taken apart, and a target put together."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import product
from typing import NamedTuple, TypeAlias

from exact.check.local import Kind
from exact.errors import InputError
from exact.model.terms import Number, exact_number
from reductions.core.problem import Problem, bound_of, is_built_in, shapes
from reductions.shapes.formulas import Formula
from reductions.shapes.graphs import GraphShape, build, numbered_edges
from reductions.shapes.numbers import QuadraticTerms, Scalar
from reductions.shapes.shape import Fields

Literal: TypeAlias = tuple[Hashable, bool]  # a name, and whether it is negated


class Stamped(NamedTuple):
    names: list[Hashable]
    items: list[tuple[list[Literal], Number]]


class End:
    """A problem with one graph, formula or set of terms, and perhaps a bound."""

    def __init__(self, kind: type[Problem]) -> None:
        self.kind, self.bound = kind, bound_of(kind)
        main = [shape for shape in shapes(kind) if not isinstance(shape, Scalar)]
        fields = {shape.field for shape in shapes(kind)} - {getattr(self.bound, "field", "")}
        known = len(main) == 1 and isinstance(main[0], GraphShape | Formula | QuadraticTerms)
        if not known or fields - {main[0].field, getattr(main[0], "count", "")}:
            raise InputError(f"{kind.name} is no graph, formula or set of terms")
        self.shape = main[0]
        self.is_graph = isinstance(self.shape, GraphShape)
        self.builds = (
            "edge" if self.is_graph else "clause" if isinstance(self.shape, Formula) else "term"
        )
        self.weighted = (
            getattr(self.shape, "labels", "weights" if self.builds == "term" else "") == "weights"
        )
        # A proof trusts this: that the model is a sum of one term for each variable and item.
        self.is_local = is_built_in(kind) and bool(vars(kind).get("local"))

    def instance(self, stamped: Stamped, bound: Number | None) -> tuple[Problem, Number]:
        """And the constant that the terms leave out. A formula numbers its names from 1."""
        values: Fields = {}
        constant: Number = 0
        if isinstance(self.shape, Formula):
            number = {name: v for v, name in enumerate(stamped.names, 1)}
            clauses = [
                [-number[a] if sign else number[a] for a, sign in c] for c, _ in stamped.items
            ]
            values = {self.shape.field: clauses, self.shape.count or "": len(number)}
            values.pop("", None)
        elif isinstance(self.shape, GraphShape):
            values[self.shape.field] = self._graph(stamped, self.shape.directed)
        else:
            values[self.shape.field], constant = _terms(stamped)
        if self.bound is not None:
            values[self.bound.field] = None if bound is None else exact_number(bound - constant)
        return self.kind(**values), constant

    def _graph(self, stamped: Stamped, directed: bool) -> object:
        """Weights on one pair add up. Without weights the edges merge, as hard constraints may."""
        graph = build(stamped.names, (), directed)
        for ((u, _), (v, _)), weight in stamped.items:
            if u == v and not self.weighted:
                raise InputError("an edge would join a node to itself")
            if not self.weighted:
                graph.add_edge(u, v)
            elif u != v:  # a loop is never cut
                weight += graph[u][v].get("weight", 1) if graph.has_edge(u, v) else 0
                graph.add_edge(u, v)
                graph[u][v].clear()
                graph[u][v].update({} if weight == 1 else {"weight": weight})
        return graph

    def taken_apart(self, instance: Problem) -> Stamped:
        """The reverse of `instance`."""
        field = vars(instance)[self.shape.field]
        if isinstance(self.shape, Formula):
            return Stamped(
                self.variables(instance), [([(abs(v), v < 0) for v in c], 1) for c in field]
            )
        pairs = (
            field.edges(data="weight", default=1)
            if self.is_graph
            else ((*e, w) for e, w in field.items())
        )
        names = field if self.is_graph else dict.fromkeys(v for pair in field for v in pair)
        return Stamped(
            list(names), [([(u, False), (v, False)], exact_number(w)) for u, v, w in pairs]
        )

    def keys(self, names: Sequence[Hashable]) -> list[Hashable]:
        """What the model calls the variables with these names."""
        return list(range(1, len(names) + 1)) if self.builds == "clause" else list(names)

    def rounded(self, bound: Number, sign: int) -> Number:
        """The nearest bound that the field takes and that asks the same of a whole objective."""
        if self.bound is None or not self.bound.whole:
            return bound
        return math.ceil(bound) if sign > 0 else math.floor(bound)

    # As a source

    def variables(self, source: Problem) -> list[Hashable]:
        values = vars(source)
        if isinstance(self.shape, Formula):
            return list(range(1, self.shape.variables(values) + 1))
        return list(values[self.shape.field])

    def constraints(self, source: Problem) -> Sequence[Sequence[int]]:
        """As literals over the variables 1 … n."""
        field = vars(source)[self.shape.field]
        return numbered_edges(field) if self.is_graph else list(field)

    def widths(self) -> range:
        if isinstance(self.shape, Formula):
            return range(self.shape.narrowest, self.shape.widest + 1)
        return range(2, 3)

    def kinds(self, width: int) -> list[Kind]:
        return list(product((False,) if self.is_graph else (False, True), repeat=width))


def _terms(stamped: Stamped) -> tuple[dict[tuple[Hashable, Hashable], Number], Number]:
    """~x stands for 1 − x."""
    position = {name: i for i, name in enumerate(stamped.names)}
    sums: dict[tuple[Hashable, ...], Number] = {(name,): 0 for name in stamped.names}
    for literals, weight in stamped.items:
        choices = [[(1, ()), (-1, (a,))] if negated else [(1, (a,))] for a, negated in literals]
        for chosen in product(*choices):
            key = tuple(
                sorted(Counter(a for _, own in chosen for a in own), key=position.__getitem__)
            )
            sums[key] = sums.get(key, 0) + weight * math.prod(sign for sign, _ in chosen)
    constant = sums.pop((), 0)
    return {(key[0], key[-1]): exact_number(weight) for key, weight in sums.items()}, constant
