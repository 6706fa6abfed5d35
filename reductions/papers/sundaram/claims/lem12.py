"""Lemma 12: the cost of reaching a hyperplane."""

from typing import Any

from exact.engines.least_norm import least_norm
from exact.engines.simplex import Optimum, Row, Simplex
from exact.model.costs import Seminorm
from exact.numbers.field import ONE, ZERO, Num, Q
from exact.numbers.vectors import Vector, dot, scaled, sparse
from reductions.papers.claim import Case, Evidence, claim
from reductions.papers.sundaram.claims.cases import random_cost
from reductions.shapes.costs import read_cost


def least_cost(base: Seminorm, w: Vector, gap: Q, d: int) -> Num | None:
    """min l(z) with w·z = gap, squared for a quadratic cost. It does not use the dual."""
    weights = base.weights or (ONE,) * d
    if base.vertices is not None:  # z = Σ λₖ·vertexₖ costs Σ |λₖ|
        w, d = sparse(dot(w, sparse(v)) for v in base.vertices), len(base.vertices)
        weights = (ONE,) * d
    rows = [Row(scaled(w, side), gap * side, False, ()) for side in (1, -1)]
    if base.norm in ("l2", "quadratic"):
        hessian = (
            [sparse(row) for row in base.matrix]
            if base.matrix
            else [scaled({j: a}, a) for j, a in enumerate(weights)]
        )
        start = Simplex(range(d), rows).maximise(None)
        if not isinstance(start, Optimum):
            return None
        z = least_norm(hessian, rows, start.point)
        return sum((x * dot(hessian[j], z) for j, x in z.items()), ZERO)
    caps = [d if base.norm == "linf" else d + j for j in range(d)]
    rows += [
        Row({caps[j]: ONE, j: side * a}, ZERO, False, ())
        for j, a in enumerate(weights)
        for side in (1, -1)
    ]
    total: Vector = dict.fromkeys(caps, ONE)
    best = Simplex(range(max(caps) + 1), rows).maximise(scaled(total, -1))
    return dot(total, best.limit) if isinstance(best, Optimum) else None


def by_formula(base: Seminorm, w: Vector, gap: Q, d: int) -> Num | None:
    dual = base.dual(d)
    if dual.infinite(w):
        return ZERO
    return dual.term(gap) / dual.level(w) if dual.level(w) else None


@claim("lem12")
def distance(run: Evidence) -> None:
    """For w ≠ 0 and a seminorm l, the least cost of moving from x to the hyperplane w·z + b = 0 is
    |w·x + b| / l*(w)."""

    def draw() -> Case:
        d = run.rng.randint(1, 4)
        w = [run.rng.randint(1, 5), *(run.rng.randint(-5, 5) for _ in range(d - 1))]
        return {
            "cost": random_cost(run.rng, d),
            "w": run.rng.sample(w, d),
            "gap": run.rng.randint(-9, 9),
        }

    def test(cost: Any, w: list[int], gap: int) -> bool:
        arguments = read_cost(cost).seminorm, sparse(map(Q, w)), Q(gap), len(w)
        return least_cost(*arguments) == by_formula(*arguments)

    drawn = (draw() for _ in range(run.bound(400, 4000)))
    run.sampled("it agrees with exact minimisation, for every kind of cost", drawn, test)
    run.without(
        "w ≠ 0", ({"cost": "l2", "w": [w], "gap": gap} for w in (0, 1) for gap in (0, 1)), test
    )
