"""A gadget's table: for each state of its ports, the least cost over the other variables."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from exact import limits
from exact.budget import spend
from exact.check.base import require
from exact.model.model import Model
from exact.model.terms import Number, exact_number
from exact.proofs.factors import Factor, domain, factors
from exact.proofs.gadgets import State

Grid: TypeAlias = NDArray[Any]  # with one axis for each variable


@dataclass
class Table:
    """A cost is constant + steps/scale. At `infinite` steps there is no solution."""

    steps: Grid
    infinite: int
    constant: Number = 0
    scale: int = 1
    counts: Grid | None = None  # of the solutions with that cost

    def cost(self, state: State) -> Number | None:
        steps = int(self.steps[state])
        if steps >= self.infinite:
            return None
        return exact_number(
            self.constant + (steps if self.scale == 1 else Fraction(steps, self.scale))
        )


class _Piece(NamedTuple):
    scope: tuple[int, ...]
    steps: Grid
    counts: Grid | None


def table_of(shape: Sequence[int], costs: dict[State, Number]) -> Table:
    """From the finite entries."""
    least, scale = (
        min(costs.values(), default=0),
        math.lcm(*(c.denominator for c in costs.values())),
    )
    infinite = int((max(costs.values(), default=0) - least) * scale) + 1
    steps = np.full(shape, infinite, dtype=np.min_scalar_type(infinite))
    for state, cost in costs.items():
        steps[state] = int((cost - least) * scale)
    return Table(steps, infinite, least, scale)


def can_eliminate(model: Model) -> bool:
    if model.networks or any(v.is_real() or not domain(v) for v in model.variables):
        return False
    cells = (math.prod(len(domain(model.variables[v])) for v in f.scope) for f in factors(model))
    return all(count <= limits.FACTOR_CELLS for count in cells)


def eliminate(model: Model, ports: Sequence[int], order: Sequence[int], counting: bool) -> Table:
    """`model` is opened, and `ports` and `order` are positions of its variables."""
    require(can_eliminate(model), "this model has no table by elimination")
    every = list(range(len(model.variables)))
    require(sorted([*ports, *order]) == every, "its order is for other variables")
    sizes = [len(domain(v)) for v in model.variables]
    listed = [(factor.scope, _costs(model, factor)) for factor in factors(model)]
    finite = [[c for c in costs if c is not None] or [0] for _, costs in listed]
    scale = math.lcm(*(c.denominator for costs in finite for c in costs))
    infinite = int(sum(max(costs) - min(costs) for costs in finite) * scale) + 1
    # No sum can wrap: each is of two numbers up to `infinite`, and is then cut back to it.
    kind = np.min_scalar_type(2 * infinite) if infinite < 2**30 else object
    ways = np.int64 if math.prod(sizes) < 2**62 else object
    when = {v: i for i, v in enumerate(order)}
    buckets: list[list[_Piece]] = [[] for _ in range(len(order) + 1)]

    def file(piece: _Piece) -> None:
        buckets[min((when[v] for v in piece.scope if v in when), default=len(order))].append(piece)

    def added(pieces: list[_Piece], scope: Sequence[int]) -> tuple[Grid, Grid | None]:
        shape = [sizes[v] for v in scope]
        require(math.prod(shape) <= limits.ELIMINATION_CELLS, "a table on the way is too large")
        spend(1 + math.prod(shape) * len(pieces) / 20_000)
        steps, counts = np.zeros(shape, kind), np.ones(shape, ways) if counting else None
        for piece in pieces:
            axes = [sizes[v] if v in piece.scope else 1 for v in scope]
            steps += piece.steps.reshape(axes)
            np.minimum(steps, np.array(infinite, kind), out=steps)
            if counts is not None and piece.counts is not None:
                counts *= piece.counts.reshape(axes)
        return steps, counts

    for (scope, costs), least in zip(listed, map(min, finite), strict=True):
        cells = [infinite if c is None else int((c - least) * scale) for c in costs]
        file(_Piece(scope, np.array(cells, kind), None))
    for i, v in enumerate(order):
        scope = tuple(sorted({v, *(u for piece in buckets[i] for u in piece.scope)}))
        (steps, counts), axis = added(buckets[i], scope), scope.index(v)
        best = steps.min(axis, keepdims=True)
        if counts is not None:
            counts = (counts * (steps == best)).sum(axis, keepdims=True)
        file(_Piece(scope[:axis] + scope[axis + 1 :], best, counts))
        buckets[i] = []
    steps, counts = added(buckets[-1], sorted(ports))
    axes = [sorted(ports).index(v) for v in ports]
    counts = None if counts is None else counts.transpose(axes)
    return Table(steps.transpose(axes), infinite, sum(map(min, finite)), scale, counts)


def _costs(model: Model, factor: Factor) -> list[Number | None]:
    assignments = model.assignments([model.variables[v] for v in factor.scope])
    values: Iterable[Number] = (each[factor.term] for each in assignments)
    if factor.weight is None:
        return [0 if holds else None for holds in values]
    return [factor.weight * value for value in values]
