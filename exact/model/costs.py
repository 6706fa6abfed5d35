"""Costs l(z − x) for a seminorm l, and their duals l*(w) = sup{w·z : l(z) ≤ 1}."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal

from exact.errors import InputError, quoted
from exact.numbers.field import ONE, ZERO, Num, Q, Surd, size, sqrt
from exact.numbers.vectors import Vector, combine, dot, sparse

Shape = Literal["squares", "sum", "max"]
Rows = tuple[tuple[Q, ...], ...]
NORMS = ("l2", "l1", "linf", "quadratic", "polytope")
_DUAL_SHAPE: dict[str, Shape] = {"l2": "squares", "l1": "max", "linf": "sum"}


@dataclass(frozen=True, eq=False)
class Dual:
    """l* in one form for every cost. With uₖ = formsₖ·w, its *level* is

        squares: Σ gₖ·uₖ² = l*(w)²      sum: Σ |uₖ| = l*(w)      max: max |uₖ| = l*(w)

    where w is orthogonal to the kernel. Elsewhere l*(w) = ∞.
    """

    shape: Shape
    forms: list[Vector]
    g: list[Num]
    kernel: list[Vector]
    # Where w can be nonzero while l*(w) = 0.
    unreached: frozenset[int]

    def term(self, u: Num) -> Num:
        return u * u if self.shape == "squares" else size(u)

    def level(self, w: Vector) -> Num:
        terms = (g * self.term(dot(f, w)) for f, g in zip(self.forms, self.g, strict=True))
        return max(terms, default=ZERO) if self.shape == "max" else sum(terms, ZERO)

    def infinite(self, w: Vector) -> bool:
        return any(dot(v, w) for v in self.kernel)

    def chord(self, low: Num, high: Num) -> tuple[Num, Num]:
        """Slope and intercept of the line that bounds `term` from above on [low, high]."""
        slope = (self.term(high) - self.term(low)) / (high - low) if high != low else ZERO
        return slope, self.term(low) - slope * low


@dataclass(frozen=True)
class Seminorm:
    """`weights` multiply a move's coordinates, `kernel` moves are free, `fixed` ones impossible."""

    norm: str = "l2"
    weights: tuple[Q, ...] | None = None
    matrix: Rows | None = None  # quadratic: l(z)² = zᵀ·matrix·z
    vertices: Rows | None = None  # polytope: the unit ball is the hull of ±vertices
    kernel: Rows = ()
    fixed: frozenset[int] = frozenset()

    def __post_init__(self) -> None:
        if self.norm not in NORMS:
            raise InputError(f"the norm {quoted(self.norm)} is not one of {', '.join(NORMS)}")
        for norm, field in (("quadratic", "matrix"), ("polytope", "vertices")):
            if (self.norm == norm) != (getattr(self, field) is not None):
                raise InputError(f'the norm "{norm}" and the field "{field}" go together')
        if self.weights is not None and self.norm not in _DUAL_SHAPE:
            raise InputError("weights go with l1, l2 or linf")
        if any(a < 0 for a in self.weights or ()):
            raise InputError("a weight cannot be negative")

    def dual(self, d: int) -> Dual:
        return _dual(self, d)


@dataclass(frozen=True)
class Cost:
    """scale·l(z − x)."""

    seminorm: Seminorm = Seminorm()
    scale: Q = ONE

    def __post_init__(self) -> None:
        if self.scale <= 0:
            raise InputError("a cost's scale must be positive")

    @cached_property
    def canonical(self) -> Cost:
        """The same cost, written so that rational multiples share a seminorm."""
        base, factor = self.seminorm, ONE
        if base.weights is not None:
            factor = _leading((base.weights,))
            (weights,) = _divided((base.weights,), factor)
            base = replace(base, weights=None if set(weights) == {ONE} else weights)
        elif base.matrix is not None:
            root = sqrt(_leading(base.matrix))
            factor = root.b if isinstance(root, Surd) else root
            base = replace(base, matrix=_divided(base.matrix, factor * factor))
        elif base.vertices is not None:
            factor = 1 / _leading(base.vertices)
            base = replace(base, vertices=_divided(base.vertices, 1 / factor))
        return Cost(base, self.scale * factor)


def _leading(rows: Rows) -> Q:
    return next((abs(x) for row in rows for x in row if x), ONE)


def _divided(rows: Rows, factor: Q) -> Rows:
    return tuple(tuple(x / factor for x in row) for row in rows)


@lru_cache(maxsize=256)
def _dual(base: Seminorm, d: int) -> Dual:
    given = [*(base.matrix or ()), *(base.vertices or ()), *base.kernel]
    if any(len(row) != d for row in given + ([] if base.weights is None else [base.weights])):
        raise InputError(f"the cost's weights, rows and vectors must each have {d} entries")
    if not all(0 <= j < d for j in base.fixed):
        raise InputError(f"a fixed feature must be an index from 0 to {d - 1}")
    if any(row[j] for row in (*(base.vertices or ()), *base.kernel) for j in base.fixed):
        raise InputError("a vertex or kernel vector moves a fixed feature")
    kernel = [v for v in map(sparse, base.kernel) if v]
    movable = [j for j in range(d) if j not in base.fixed]
    if base.vertices is not None:
        forms = [v for v in map(sparse, base.vertices) if v]
        return Dual("max", forms, [ONE] * len(forms), kernel, frozenset(range(d)))
    if base.matrix is not None:
        forms, g, free = _diagonalised(base.matrix, movable, d)
        return Dual("squares", forms, g, kernel + free, base.fixed)
    weights = base.weights or (ONE,) * d
    forms = [{j: 1 / weights[j]} for j in movable if weights[j]]
    kernel += [{j: ONE} for j in movable if not weights[j]]
    return Dual(_DUAL_SHAPE[base.norm], forms, [ONE] * len(forms), kernel, base.fixed)


def _diagonalised(
    matrix: Rows, movable: list[int], d: int
) -> tuple[list[Vector], list[Num], list[Vector]]:
    """Gram–Schmidt in the matrix's own inner product: the forms, their g, and the kernel."""
    if len(matrix) != d or matrix != tuple(zip(*matrix, strict=True)):
        raise InputError(f"the cost's matrix must be symmetric and {d} by {d}")
    rows = [sparse(row) for row in matrix]
    forms: list[Vector] = []
    g: list[Num] = []
    kernel = []
    for j in movable:
        shadows = [(-gk * dot(rows[j], f), f) for f, gk in zip(forms, g, strict=True)]
        v = combine([(ONE, {j: ONE}), *shadows])
        length = dot(rows[j], v)
        if length > 0:
            forms.append(v)
            g.append(1 / length)
        elif any(dot(rows[i], v) for i in movable):
            raise InputError("the cost's matrix is not positive semidefinite")
        else:
            kernel.append(v)
    return forms, g, kernel
