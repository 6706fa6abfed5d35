"""The exact minimum of a convex quadratic over a polyhedron, by a primal active set."""

from collections.abc import Sequence

from exact.budget import spend
from exact.engines.simplex import Row
from exact.numbers import matrix
from exact.numbers.field import ONE, ZERO, Num, sign
from exact.numbers.vectors import Vector, combine, dense, difference, dot, sparse


def least_norm(hessian: list[Vector], rows: Sequence[Row], x: Vector) -> Vector:
    """Minimise xᵀ·hessian·x over the closed rows, from their solution x."""
    n = len(hessian)
    tight = [i for i, row in enumerate(rows) if dot(row.a, x) == row.c]
    columns = [[rows[i].a.get(j, ZERO) for i in tight] for j in range(n)]
    active = [tight[k] for k in matrix.Matrix.of(columns, len(tight)).echelon()[1]] if tight else []
    steps = 0
    while True:
        spend(20 + n * n)
        steps += 1
        target, multipliers = _on_face(hessian, [rows[i] for i in active])
        move = difference(target, x)
        if any(dot(row, move) for row in hessian):
            slopes = [(i, dot(row.a, move)) for i, row in enumerate(rows) if i not in active]
            stops = [((rows[i].c - dot(rows[i].a, x)) / s, i) for i, s in slopes if sign(s) < 0]
            length, blocking = min(stops, default=(ONE, -1))
            if length < 1:
                x = combine([(1, x), (length, move)])
                active.append(blocking)
                continue
            x = target
        pulling = [(mu, i) for mu, i in zip(multipliers, active, strict=True) if sign(mu) < 0]
        if not pulling:
            return x
        # Least index, as in Bland's rule, once the quick choice may be cycling.
        active.remove(min(pulling)[1] if steps < 10 * len(rows) else min(i for _, i in pulling))


def _on_face(hessian: list[Vector], rows: list[Row]) -> tuple[Vector, list[Num]]:
    """A minimiser where `rows` hold with equality, and its Lagrange multipliers."""
    n, m = len(hessian), len(rows)
    system = [
        [*dense(hessian[j], n), *(-row.a.get(j, ZERO) for row in rows), ZERO] for j in range(n)
    ]
    system += [[*dense(row.a, n + m), row.c] for row in rows]
    solution = matrix.solve(system, n + m)
    return sparse(solution[:n]), solution[n:]
