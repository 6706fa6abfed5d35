"""The convex half of the question: does the polyhedron have a point with l*(w) ≤ 1?"""

from exact.engines.least_norm import least_norm
from exact.engines.simplex import Infeasible, Optimum, Row
from exact.model.costs import Dual
from exact.numbers.field import ONE, ZERO, Q
from exact.numbers.vectors import Vector, combine, difference, dot, scaled, sparse
from exact.proofs import serm
from exact.strategic.serm.ball import best_move, direction
from exact.strategic.serm.polyhedron import Polyhedron
from exact.strategic.serm.steps import Steps, close, pairs, terms


def tangent(dual: Dual, move: Vector) -> Row:
    """z·w ≤ 1."""
    return Row(scaled(direction(dual, move), -1), -ONE, False, serm.Ball(pairs(move)))


def find_inside(polyhedron: Polyhedron) -> Vector | Steps:
    dual, lp = polyhedron.dual, polyhedron.lp
    steps: Steps = []
    while True:
        found = lp.maximise(None)
        if isinstance(found, Infeasible):
            return [*steps, close(found.farkas)]
        point = found.point
        if dual.level(point) > 1:
            if dual.shape != "squares":
                lp.add([tangent(dual, best_move(dual, point))])
                continue
            nearest = least_norm(_hessian(polyhedron), lp.rows, found.limit)
            if dual.level(nearest) >= 1:
                steps += _settle(polyhedron, nearest)
                continue
            step = Q(1, 2)  # `nearest` may lie on a strict row; any step toward `point` leaves it
            away = difference(point, nearest)
            while dual.level(point := combine([(1, nearest), (step, away)])) > 1:
                step *= step
        if not polyhedron.cuts_off(point):
            return point


def _hessian(polyhedron: Polyhedron) -> list[Vector]:
    weighted = list(zip(polyhedron.dual.g, polyhedron.dual.forms, strict=True))
    return [combine((g * f.get(j, ZERO), f) for g, f in weighted) for j in polyhedron.lp.columns]


def _settle(polyhedron: Polyhedron, nearest: Vector) -> Steps:
    """Add the rows that follow from the nearest point being on or outside the sphere."""
    dual, lp = polyhedron.dual, polyhedron.lp
    level, u = dual.level(nearest), [dot(f, nearest) for f in dual.forms]
    # (1 + level)/2 ≥ √level, so this move is in the ball; and the rows force z·w ≥ 1.
    move = sparse(2 * g * x / (1 + level) for g, x in zip(dual.g, u, strict=True))
    row = tangent(dual, move)
    if level > 1:
        lp.add([row])
        return []
    # The rows only touch the ball. No tangents could single out that point, so a rule does.
    least = lp.maximise(row.a)
    assert isinstance(least, Optimum) and least.bound is not None
    lp.add(
        Row(scaled(f, side), side * x, False, serm.Box(k, side))
        for k, (f, x) in enumerate(zip(dual.forms, u, strict=True))
        for side in (1, -1)
    )
    return [serm.Touch(pairs(move), terms(least.bound))]
