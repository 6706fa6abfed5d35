"""A model as a sum of small factors, and an order in which to eliminate their variables."""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from exact.errors import InputError
from exact.model.model import Model
from exact.model.terms import (
    And,
    Condition,
    Connective,
    Greatest,
    Linear,
    Not,
    Number,
    Product,
    Range,
    Term,
    Variable,
)


class Factor(NamedTuple):
    """It costs weight·term. With no weight the term is a condition, and costs ∞ where it fails."""

    term: Term
    weight: Number | None
    scope: tuple[int, ...]  # the positions of its variables, in order


def opened(model: Model) -> Model:
    """A gadget's model. A bound on a sum is dropped, since the table gives that sum. A bound on a
    greatest value, such as the number of colours, is a requirement like any other."""
    if model.objective is None:
        return model
    if [type(term) for term in model.objective.term.linear().weights()] != [Greatest]:
        return replace(model, bound=None, goal=None)
    if model.goal is None:
        raise InputError("this instance needs its bound, since its objective is no sum")
    worst = model.objective.term.span()[model.objective.sign < 0]
    needed = model.objective.sign * (worst - model.bound) < 0  # type: ignore[operator]
    return replace(
        model.requiring([model.goal] if needed else []), objective=None, bound=None, goal=None
    )


def variables_of(term: Term) -> Iterator[Variable]:
    parts: Sequence[Term] = ()
    if isinstance(term, Variable):
        yield term
    elif isinstance(term, Connective | Greatest):
        parts = term.parts
    elif isinstance(term, Not):
        parts = [term.inner]
    elif isinstance(term, Product):
        parts = [term.left, term.right]
    elif isinstance(term, Range):
        parts = list(term.weights)
    elif isinstance(term, Linear):  # its value reads even the terms whose weight is 0
        parts = [part for part, _ in term.entries[: term.length]]
    for part in parts:
        yield from variables_of(part)


def _conjuncts(condition: Condition) -> Iterator[Condition]:
    if isinstance(condition, And):
        for part in condition.parts:
            yield from _conjuncts(part)
    else:
        yield condition


def factors(model: Model) -> list[Factor]:
    """Of an opened model, written as a minimisation."""
    position: dict[Term, int] = {v: i for i, v in enumerate(model.variables)}
    weighted: list[tuple[Term, Number | None]] = [
        (each, None) for condition in model.requirements for each in _conjuncts(condition)
    ]
    if model.objective is not None:
        cost = model.objective.term.linear().scaled(-model.objective.sign)
        weighted += [*cost.weights().items(), (Linear([], cost.constant), 1)]
    try:
        return [
            Factor(t, a, tuple(sorted({position[v] for v in variables_of(t)}))) for t, a in weighted
        ]
    except KeyError:
        raise InputError("a variable of another model was used") from None


def domain(variable: Variable) -> range:
    low, high = variable.span()
    return range(int(low), int(high) + 1)


def elimination_order(model: Model, ports: Sequence[int], limit: int) -> tuple[int, ...] | None:
    """The better of two greedy orders, or None if each needs a table of more than `limit` cells.

    Any order is sound. A sweep suits a grid or a chain, where the least fill-in leaves scattered
    holes that merge into one large table.
    """
    sizes = [max(len(domain(v)), 1) for v in model.variables]
    scopes = [factor.scope for factor in factors(model)]
    orders = (_greedy(scopes, sizes, set(ports), limit, sweep) for sweep in (False, True))
    return min(filter(None, orders), default=(0, None))[1]


def _greedy(
    scopes: list[tuple[int, ...]], sizes: list[int], ports: set[int], limit: int, sweep: bool
) -> tuple[int, tuple[int, ...]] | None:
    """The cells in all the tables made, and the order."""
    near: list[set[int]] = [set() for _ in sizes]
    for scope in scopes:
        for v in scope:
            near[v].update(u for u in scope if u != v)
    touched: set[int] = set()

    def score(v: int) -> tuple[bool, int, int]:
        if sweep:
            return v not in touched, len(near[v] - touched), v
        return False, sum(len(near[v] - near[u]) - 1 for u in near[v]), v

    scores = {v: score(v) for v in range(len(sizes)) if v not in ports}
    waiting, order, total = sorted(scores.values()), [], 0
    while waiting:
        entry = heapq.heappop(waiting)
        if scores.get(v := entry[2]) != entry:
            continue
        del scores[v]
        cells = sizes[v] * math.prod(sizes[u] for u in near[v])
        if cells > limit:
            return None
        order.append(v)
        total += cells
        touched |= near[v]
        for u in near[v]:
            near[u] = (near[u] | near[v]) - {u, v}
        for u in near[v].union(*(near[u] for u in near[v])) & scores.keys():
            if scores[u] != (new := score(u)):
                scores[u] = new
                heapq.heappush(waiting, new)
    return total, tuple(order)
