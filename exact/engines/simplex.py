"""An exact dual simplex method for few variables, many rows, and strict inequalities.

Values are polynomials m·M + v + e·δ in a huge M and a tiny δ, compared in that order. A strict
row a·x > c is a·x ≥ c + δ. A variable that no row holds yet rests on a wall a·x ≥ −M, so there
is no first phase, and any basis can be made dual feasible by turning rows into walls.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from exact.budget import spend
from exact.numbers.field import ONE, ZERO, Num, Q, floor, sign, size, to_float
from exact.numbers.matrix import Matrix, nullspace
from exact.numbers.vectors import Vector, dot


@dataclass(eq=False, slots=True)
class Row:
    """a·x ≥ c, or > c if strict. `name` says in a certificate where the row comes from."""

    a: Vector
    c: Num
    strict: bool
    name: Any

    def holds(self, x: Vector, closed: bool = False) -> bool:
        return sign(dot(self.a, x) - self.c) >= (self.strict and not closed)


Combination = list[tuple[Num, Row]]


@dataclass
class Infeasible:
    """Positive multiples of rows that add up to 0 ≥ c > 0, or to 0 > 0."""

    farkas: Combination


@dataclass
class Optimum:
    """`point` satisfies every row. `limit` is optimal once the strict rows are closed.

    `bound` adds up to −objective·x ≥ −value. It is None if the objective is unbounded.
    """

    point: Vector
    limit: Vector
    bound: Combination | None


def conflict(rows: Sequence[Row], width: int) -> Infeasible | None:
    """One linear solve refutes rows that form a least conflict. None says nothing."""
    equations = [[*(row.a.get(j, ZERO) for row in rows), ZERO] for j in range(width)]
    equations.append([*(row.c for row in rows), -ONE])
    for v in nullspace(equations, len(rows) + 1)[:1]:
        farkas = [(x, rows[k]) for k, x in v.items() if k < len(rows)]
        strict = len(rows) in v or any(row.strict for _, row in farkas)
        if strict and all(sign(x) > 0 for x in v.values()):
            return Infeasible(farkas)
    return None


_WALL = -1


class Simplex:
    """Rows may be added, and their c changed, between solves. The basis carries over."""

    def __init__(self, columns: Sequence[int], rows: Iterable[Row], warm: bool = False) -> None:
        """With `warm`, start from a basis of the earliest rows, which are a good guess."""
        self.columns, self.n = list(columns), len(columns)
        self.rows: list[Row] = []
        self._dense: list[list[Num]] = []
        self._lengths: list[float] = []
        self.add(rows)
        units: list[list[Num]] = [
            [ONE if i == j else ZERO for j in range(self.n)] for i in range(self.n)
        ]
        pool = self._dense + units if warm else units
        chosen = list(range(self.n))
        if warm:
            _, chosen = Matrix.of(list(zip(*pool, strict=True)), len(pool)).echelon()
        self._basis = [i if warm and i < len(self.rows) else _WALL for i in chosen]
        self._inverse = Matrix.of([pool[i] for i in chosen], self.n).inverse()
        self._units = [Matrix.of([[x] for x in unit], 1) for unit in units]

    def add(self, rows: Iterable[Row]) -> None:
        for row in rows:
            self.rows.append(row)
            self._dense.append(self._spread(row.a))
            self._lengths.append(math.hypot(*map(to_float, row.a.values())) or 1.0)

    def truncate(self, count: int) -> None:
        """Keep the first `count` rows."""
        del self.rows[count:], self._dense[count:], self._lengths[count:]
        self._basis = [i if i < count else _WALL for i in self._basis]

    def _spread(self, a: Vector) -> list[Num]:
        return [a.get(j, ZERO) for j in self.columns]

    def _in_basis(self, a: list[Num]) -> list[Num]:
        return (Matrix.of([a], self.n) @ self._inverse).entries()

    def _replace(self, k: int, index: int, alpha: list[Num]) -> None:
        """Put the row Σ alphaⱼ·basisⱼ in the k-th place."""
        change = [(x - 1 if j == k else x) / alpha[k] for j, x in enumerate(alpha)]
        self._inverse -= self._inverse @ self._units[k] @ Matrix.of([change], self.n)
        self._basis[k] = index

    def _side(self, i: int) -> list[Num]:
        if i == _WALL:
            return [-ONE, ZERO, ZERO]
        return [ZERO, self.rows[i].c, ONE if self.rows[i].strict else ZERO]

    def maximise(self, objective: Vector | None, enough: Num = ZERO) -> Optimum | Infeasible:
        """With no objective, find any point. An unbounded objective is taken past `enough`."""
        n, m = self.n, len(self.rows)
        prices: list[Num] = [ONE] * n
        if objective is not None:
            prices = [-x for x in self._in_basis(self._spread(objective))]
            for k in range(n):
                if sign(prices[k]) < 0:
                    self._replace(k, _WALL, [-ONE if j == k else ZERO for j in range(n)])
                    prices[k] = -prices[k]
        left = Matrix.of(self._dense, n)
        right = Matrix.of([self._side(i) for i in range(m)], 3)
        pivots = 0
        while True:
            spend(5 + n * n // 10)
            x = self._inverse @ Matrix.of([self._side(i) for i in self._basis], 3)
            slacks = (left @ x - right).entries()
            bland = pivots > 10 * n + m  # Bland's rule is slow, but it cannot cycle
            entering = self._violated(slacks, bland)
            if entering is None:
                return self._optimum(x.entries(), slacks, prices, objective, enough)
            alpha = self._in_basis(self._dense[entering])
            ratios = [
                (prices[k] / alpha[k], self._basis[k], k) for k in range(n) if sign(alpha[k]) > 0
            ]
            if not ratios:
                return Infeasible([(ONE, self.rows[entering]), *self._over([-a for a in alpha])])
            step, _, k = min(ratios)
            prices = [price - step * a for price, a in zip(prices, alpha, strict=True)]
            prices[k] = step
            self._replace(k, entering, alpha)
            pivots += 1

    def _violated(self, slacks: list[Num], first: bool) -> int | None:
        worst, found = (3, 0.0), None
        for i, length in enumerate(self._lengths):
            for order in range(3):
                if slack := slacks[3 * i + order]:
                    depth = to_float(slack)  # its sign is exact
                    if depth < 0 and (found is None or (order, depth / length) < worst):
                        worst, found = (order, depth / length), i
                    break
            if first and found is not None:
                break
        return found

    def _over(self, multipliers: list[Num]) -> Combination:
        return [(x, self.rows[i]) for x, i in zip(multipliers, self._basis, strict=True) if x]

    def _optimum(
        self,
        x: list[Num],
        slacks: list[Num],
        prices: list[Num],
        objective: Vector | None,
        goal: Num,
    ) -> Optimum:
        """Choose numbers for M and δ at which every row still holds."""
        parts = [
            {j: value for j, value in zip(self.columns, x[order::3], strict=True) if value}
            for order in range(3)
        ]
        triples = list(zip(slacks[::3], slacks[1::3], slacks[2::3], strict=True))
        walled = any(price and i == _WALL for price, i in zip(prices, self._basis, strict=True))
        if objective is not None and walled:
            m, v, e = (dot(objective, part) for part in parts)
            triples.append((m, v - goal, e))
        small = max((-e / v for m, v, e in triples if e and not m and sign(e) < 0), default=ZERO)
        delta = Q(1, 2 ** (floor(small) + 1).bit_length())
        large = max(((size(e) * delta - v) / m for m, v, e in triples if m), default=ZERO)
        huge = max(floor(large) + 1, 0)
        limit = {j: m * huge + v for j, m, v in zip(self.columns, x[::3], x[1::3], strict=True)}
        point = {j: v + parts[2][j] * delta if j in parts[2] else v for j, v in limit.items()}
        bound = None if walled or objective is None else self._over(prices)
        return Optimum(_trimmed(point), _trimmed(limit), bound)


def _trimmed(v: Vector) -> Vector:
    return {j: x for j, x in v.items() if x}
