"""The two ends of a local reduction: how a source is taken apart, and a target put together."""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from itertools import product
from typing import ClassVar, NamedTuple, TypeAlias

from exact.check.local import Kind
from exact.errors import InputError
from exact.model.terms import Number, exact_number
from reductions.core.problem import Problem, bound_of, is_built_in, model_of, shapes, statement
from reductions.shapes.formulas import Formula
from reductions.shapes.graphs import GraphShape, build, numbered_edges
from reductions.shapes.numbers import QuadraticTerms
from reductions.shapes.set_systems import SetSystem, Universe, holders
from reductions.shapes.shape import Fields

Literal: TypeAlias = tuple[Hashable, bool]  # a name, and whether it is negated
Monomial: TypeAlias = tuple[Number, set[Hashable]]


class Stamped(NamedTuple):
    names: list[Hashable]
    items: list[tuple[list[Literal], Number]]


class End(ABC):
    """A problem with one graph, formula, set system or set of terms, and perhaps a bound."""

    builds: ClassVar[str]  # the method of `g` that adds an item
    negates: ClassVar[bool] = False  # ~x is x's opposite, and not a second node
    weighted = directed = False
    needs_distinct = False  # an item would change its meaning if two of its members were one

    def __init__(self, kind: type[Problem], field: str) -> None:
        self.kind, self.field, self.bound = kind, field, bound_of(kind)
        # A proof trusts this: that the model is a sum of one term for each variable and item.
        self.is_local = is_built_in(kind) and bool(vars(kind).get("local"))
        self.is_restricted = kind.validate is not Problem.validate

    @abstractmethod
    def _fields(self, stamped: Stamped) -> tuple[Fields, Number]:
        """All but the bound, and the constant that they leave out."""

    @abstractmethod
    def taken_apart(self, instance: Problem) -> Stamped:
        """The reverse of `instance`."""

    def instance(self, stamped: Stamped, bound: Number | None) -> tuple[Problem, Number]:
        """And the constant that its terms leave out."""
        values, constant = self._fields(stamped)
        if self.bound is not None:
            values[self.bound.field] = None if bound is None else exact_number(bound - constant)
        return self.kind(**values), constant

    def keys(self, names: Sequence[Hashable]) -> list[Hashable]:
        """What the model calls the variables with these names."""
        return list(names)

    def measures(self, names: int, items: int) -> dict[str, int]:
        return {"n": names, "m": items}

    def rounded(self, bound: Number, sign: int) -> Number:
        """The nearest bound that the field takes and that asks the same of a whole objective."""
        if self.bound is None or not self.bound.whole:
            return bound
        return math.ceil(bound) if sign > 0 else math.floor(bound)


class SourceEnd(End):
    """Its constraints have few kinds, so a local reduction can start from it."""

    @abstractmethod
    def variables(self, source: Problem) -> list[Hashable]: ...

    @abstractmethod
    def constraints(self, source: Problem) -> Sequence[Sequence[int]]:
        """As literals over the variables 1 … n."""

    @abstractmethod
    def widths(self) -> range: ...

    def kinds(self, width: int) -> list[Kind]:
        return list(product((False, True) if self.negates else (False,), repeat=width))


class GraphEnd(SourceEnd):
    builds = "edge"

    def __init__(self, kind: type[Problem], shape: GraphShape) -> None:
        super().__init__(kind, shape.field)
        self.weighted, self.directed = shape.labels == "weights", shape.directed
        self.needs_distinct = not self.weighted

    def _fields(self, stamped: Stamped) -> tuple[Fields, Number]:
        """Weights on one pair add up. Without weights the edges merge, as hard constraints may."""
        graph = build(stamped.names, (), self.directed)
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
        return {self.field: graph}, 0

    def taken_apart(self, instance: Problem) -> Stamped:
        edges = vars(instance)[self.field].edges(data="weight", default=1)
        items = [([(u, False), (v, False)], exact_number(w)) for u, v, w in edges]
        return Stamped(self.variables(instance), items)

    def variables(self, source: Problem) -> list[Hashable]:
        return list(vars(source)[self.field])

    def constraints(self, source: Problem) -> Sequence[Sequence[int]]:
        return numbered_edges(vars(source)[self.field])

    def widths(self) -> range:
        return range(2, 3)


class FormulaEnd(SourceEnd):
    builds, negates = "clause", True

    def __init__(self, kind: type[Problem], shape: Formula) -> None:
        super().__init__(kind, shape.field)
        self.shape = shape

    def _fields(self, stamped: Stamped) -> tuple[Fields, Number]:
        number = {name: v for v, name in enumerate(stamped.names, 1)}
        clauses = [[-number[a] if sign else number[a] for a, sign in c] for c, _ in stamped.items]
        values: Fields = {self.field: clauses}
        if self.shape.count is not None:
            values[self.shape.count] = len(number)
        return values, 0

    def taken_apart(self, instance: Problem) -> Stamped:
        clauses = self.constraints(instance)
        return Stamped(
            self.variables(instance), [([(abs(v), v < 0) for v in c], 1) for c in clauses]
        )

    def keys(self, names: Sequence[Hashable]) -> list[Hashable]:
        return list(range(1, len(names) + 1))

    def variables(self, source: Problem) -> list[Hashable]:
        return list(range(1, self.shape.variables(vars(source)) + 1))

    def constraints(self, source: Problem) -> Sequence[Sequence[int]]:
        return list(vars(source)[self.field])

    def widths(self) -> range:
        return range(self.shape.narrowest, self.shape.widest + 1)


class BitsEnd(End):
    """Terms over bits. ~x stands for 1 − x."""

    builds, negates, weighted = "term", True, True

    def _expanded(self, literals: list[Literal]) -> Iterator[Monomial]:
        choices = [[(1, ()), (-1, (a,))] if negated else [(1, (a,))] for a, negated in literals]
        for chosen in product(*choices):
            yield math.prod(sign for sign, _ in chosen), {a for _, own in chosen for a in own}

    def _fields(self, stamped: Stamped) -> tuple[Fields, Number]:
        position = {name: i for i, name in enumerate(stamped.names)}
        sums: dict[tuple[Hashable, ...], Number] = {(name,): 0 for name in stamped.names}
        for literals, weight in stamped.items:
            for sign, names in self._expanded(literals):
                key = tuple(sorted(names, key=position.__getitem__))
                sums[key] = sums.get(key, 0) + sign * weight
        constant = sums.pop((), 0)
        terms = {(key[0], key[-1]): exact_number(weight) for key, weight in sums.items()}
        return {self.field: terms}, constant

    def taken_apart(self, instance: Problem) -> Stamped:
        terms = vars(instance)[self.field]
        items = [([(v, False) for v in dict.fromkeys(pair)], w) for pair, w in terms.items()]
        return Stamped(list(dict.fromkeys(v for pair in terms for v in pair)), items)

    def measures(self, names: int, items: int) -> dict[str, int]:
        return {"n": names, "m": names + items}


class SpinsEnd(BitsEnd):
    """Terms over ±1. ~s stands for −s, and s·s is 1."""

    def _expanded(self, literals: list[Literal]) -> Iterator[Monomial]:
        sign, odd = 1, set[Hashable]()
        for name, negated in literals:
            sign, odd = -sign if negated else sign, odd ^ {name}
        yield sign, odd


class ChosenElementsEnd(End):
    """A set system whose solutions choose elements, as Hitting Set's do."""

    builds = "set"

    def __init__(self, kind: type[Problem], field: str, universe: str) -> None:
        super().__init__(kind, field)
        self.universe = universe

    def _fields(self, stamped: Stamped) -> tuple[Fields, Number]:
        sets = [[name for name, _ in members] for members, _ in stamped.items]
        return {self.universe: stamped.names, self.field: sets}, 0

    def taken_apart(self, instance: Problem) -> Stamped:
        universe, sets = vars(instance)[self.universe], vars(instance)[self.field]
        return Stamped(list(universe), [([(e, False) for e in members], 1) for members in sets])


class ChosenSetsEnd(ChosenElementsEnd):
    """Its dual, as in Set Cover. A name is a set, and an item is an element of some of them."""

    builds, needs_distinct = "element", True

    def _fields(self, stamped: Stamped) -> tuple[Fields, Number]:
        sets = holders(stamped.names, ([name for name, _ in own] for own, _ in stamped.items))
        return {self.universe: list(range(len(stamped.items))), self.field: sets}, 0

    def taken_apart(self, instance: Problem) -> Stamped:
        universe, sets = vars(instance)[self.universe], vars(instance)[self.field]
        names: list[Hashable] = list(range(len(sets)))
        return Stamped(names, [([(i, False) for i in own], 1) for own in holders(universe, sets)])

    def keys(self, names: Sequence[Hashable]) -> list[Hashable]:
        return list(range(len(names)))

    def measures(self, names: int, items: int) -> dict[str, int]:
        return {"n": items, "m": names}


def end_of(kind: type[Problem]) -> End:
    bound = bound_of(kind)
    own = [shape for shape in shapes(kind) if bound is None or shape.field != bound.field]
    match own:
        case [GraphShape() as graph]:
            return GraphEnd(kind, graph)
        case [Formula() as formula]:
            return FormulaEnd(kind, formula)
        case [count, Formula() as formula] if count.field == formula.count:
            return FormulaEnd(kind, formula)
        case [QuadraticTerms() as terms]:
            return (SpinsEnd if terms.spins else BitsEnd)(kind, terms.field)
        case [Universe() as universe, SetSystem() as sets] if statement(kind) == "model":
            elements = ChosenElementsEnd(kind, sets.field, universe.field)
            lone = elements.instance(Stamped(["element"], []), 1)[0]
            if any(v.key == "element" for v in model_of(lone).variables):
                return elements
            return ChosenSetsEnd(kind, sets.field, universe.field)
    raise InputError(f"{kind.name} is no graph, formula, set system or set of terms")
