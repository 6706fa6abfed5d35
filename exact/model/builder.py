"""The `m` of a problem's `model(self, m)`. docs/modelling.md describes it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import combinations
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from exact import limits
from exact.errors import InputError, quoted
from exact.model.model import Model, Network, Objective
from exact.model.ordering import in_order
from exact.model.solutions import Cycle, Literals, Subset
from exact.model.terms import (
    And,
    Bit,
    Condition,
    Greatest,
    Integer,
    Linear,
    Number,
    Odd,
    Operand,
    Or,
    Range,
    Real,
    Term,
    as_condition,
    as_term,
    exact_number,
)

if TYPE_CHECKING:
    import networkx as nx

T = TypeVar("T")
Keys: TypeAlias = int | Iterable[Any]  # a count n stands for 0 … n − 1
Truth: TypeAlias = Condition | bool


def _keys(keys: Keys) -> Sequence[Hashable]:
    listed = range(keys) if isinstance(keys, int | Integral) else keys
    distinct = listed if isinstance(listed, range) else list(dict.fromkeys(_repeatable(listed)))
    limits.at_most(limits.VARIABLES, len(distinct), "the number of variables")
    return distinct


def _repeatable(keys: Iterable[Any]) -> Iterable[Any]:
    """A proof numbers the variables, and a set's own order changes from run to run."""
    return in_order(keys) if isinstance(keys, set | frozenset) else keys


def _whole(value: object) -> int:
    x = exact_number(value)
    if x.denominator != 1:
        raise InputError(f"an integer's bound must be whole, not {quoted(value)}")
    return int(x)


def _parts(conditions: Iterable[Truth]) -> tuple[Condition, ...]:
    if isinstance(conditions, Mapping):
        conditions = conditions.values()
    return tuple(map(as_condition, conditions))


def _terms(terms: Iterable[Operand]) -> list[Term]:
    """A dict of variables stands for its values, not for its keys."""
    return list(map(as_term, terms.values() if isinstance(terms, Mapping) else terms))


def paired(weights: Iterable[T], terms: Iterable[object]) -> Iterable[T]:
    if not isinstance(weights, Mapping):
        return weights
    if not isinstance(terms, Mapping) or weights.keys() != terms.keys():
        raise InputError("a dict of weights needs a dict of terms with the same keys")
    return [weights[key] for key in terms]


class Builder:
    def __init__(self) -> None:
        self.model = Model()

    # Variables

    def bools(self, keys: Keys) -> Subset:
        bits = Subset({key: Bit(key) for key in _keys(keys)})
        self.model.variables += bits.values()
        return bits

    def literals(self, count: int) -> Literals:
        """The bits 1 … count, whose solution is a list of signed literals."""
        return Literals(self.bools(range(1, count + 1)))

    def ints(self, keys: Keys, low: int, high: int) -> dict[Any, Integer]:
        """Both bounds are included."""
        low, high = _whole(low), _whole(high)
        integers = {key: Integer(key, low, high) for key in _keys(keys)}
        self.model.variables += integers.values()
        return integers

    def reals(
        self, keys: Keys, low: Number | None = None, high: Number | None = None
    ) -> dict[Any, Real]:
        low, high = (None if x is None else exact_number(x) for x in (low, high))
        reals = {key: Real(key, low, high) for key in _keys(keys)}
        self.model.variables += reals.values()
        return reals

    def permutation(self, keys: Keys) -> dict[Any, Integer]:
        """A different position from 0 to n − 1 for each key."""
        distinct = _keys(keys)
        position = self.ints(distinct, 0, len(distinct) - 1)
        self.require(self.all_different(position.values()))
        for p in range(len(distinct)):  # implied, but it spares a solver the pigeonhole argument
            self.require(self.any(x == p for x in position.values()))
        return position

    def cycle(self, graph: nx.Graph[Any]) -> Cycle:
        """A bit for each edge, such that the chosen ones are a cycle through all the nodes."""
        used = Cycle(self.bools(graph.edges))
        used.nodes, used.directed = list(graph), graph.is_directed()
        leaving: dict[Hashable, list[Bit]] = {v: [] for v in graph}
        entering = {v: list[Bit]() for v in graph} if used.directed else leaving
        for (u, v), bit in used.items():
            leaving[u].append(bit)
            entering[v].append(bit)
        if len(graph) < (2 if used.directed else 3):
            self.require(False)
        for bits in [*leaving.values(), *entering.values()] if used.directed else leaving.values():
            self.require(sum(bits) == (1 if used.directed else 2))
        self.require_connected(graph, used)
        return used

    # Requirements

    def require(self, condition: Truth) -> None:
        requirements = self.model.requirements
        requirements.append(
            condition if isinstance(condition, Condition) else as_condition(condition)
        )
        if len(requirements) > limits.CLAUSES:
            limits.at_most(limits.CLAUSES, len(requirements), "the number of requirements")

    def require_connected(
        self, nodes: Iterable[Hashable], edges: Mapping[tuple[Any, Any], Truth]
    ) -> None:
        """The edges (u, v) whose conditions hold must connect all the nodes."""
        position = {v: i for i, v in enumerate(_keys(nodes))}
        ends = [(position[u], position[v], as_condition(c)) for (u, v), c in edges.items()]
        self.model.networks.append(Network(list(position), ends))

    def minimize(self, term: Operand, bound: Number | None = None) -> None:
        self._aim(Objective(as_term(term), -1), bound)

    def maximize(self, term: Operand, bound: Number | None = None) -> None:
        self._aim(Objective(as_term(term), 1), bound)

    def _aim(self, objective: Objective, bound: Number | None) -> None:
        if self.model.objective is not None:
            raise InputError("a model has one objective, and this is a second")
        self.model.objective = objective
        if bound is not None:
            self.model.bound = exact_number(bound)
            self.model.goal = objective.reaches(self.model.bound)

    # Conditions and terms. These require nothing until they are given to `require`.

    def any(self, conditions: Iterable[Truth]) -> Condition:
        return Or(_parts(conditions))

    def all(self, conditions: Iterable[Truth]) -> Condition:
        return And(_parts(conditions))

    def odd(self, conditions: Iterable[Truth]) -> Condition:
        return Odd(_parts(conditions))

    def implies(self, premise: Truth, conclusion: Truth) -> Condition:
        return ~as_condition(premise) | conclusion

    def dot(self, weights: Iterable[Number], terms: Iterable[Operand]) -> Term:
        """Σ weight·term. A dict of weights is paired with a dict of terms by key."""
        weights = paired(weights, terms)
        pairs = list(zip(_terms(terms), map(exact_number, weights), strict=True))
        if any(isinstance(term, Linear) for term, _ in pairs):
            return as_term(sum(term.scaled(a) for term, a in pairs))
        return Linear(pairs, 0)

    def between(self, low: Number | None, term: Operand, high: Number | None) -> Condition:
        total = as_term(term).linear()
        low, high = (None if x is None else exact_number(x) - total.constant for x in (low, high))
        return Range(total.weights(), low, high)

    def all_different(self, terms: Iterable[Operand]) -> Condition:
        listed = _terms(terms)
        limits.at_most(limits.CLAUSES, len(listed) ** 2 // 2, "the number of pairs")
        return self.all(s != t for s, t in combinations(listed, 2))

    def allowed(self, terms: Iterable[Operand], rows: Iterable[Sequence[Number]]) -> Condition:
        """The terms' values are one of the rows."""
        listed = _terms(terms)
        return self.any(
            self.all(term == value for term, value in zip(listed, row, strict=True))
            for row in _repeatable(rows)
        )

    def element(self, options: Sequence[Operand] | Mapping[int, Operand], index: Integer) -> Term:
        """options[index]."""
        if index.low < 0 and not isinstance(options, Mapping):
            raise InputError("an index into a list cannot be negative")
        values = range(index.low, index.high + 1)
        return as_term(sum((index == i) * options[i] for i in values))

    def max(self, terms: Iterable[Operand], default: Number | None = None) -> Term:
        if listed := _terms(terms):
            return Greatest(tuple(listed))
        if default is None:
            raise InputError("there is no greatest or least of no terms; give a default")
        return as_term(default)

    def min(self, terms: Iterable[Operand], default: Number | None = None) -> Term:
        return -self.max((-term for term in _terms(terms)), default and -default)
