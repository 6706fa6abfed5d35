"""Theorem 11: the SVC of linear classifiers under one seminorm."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from exact.numbers.field import ONE, ZERO, Num
from exact.numbers.matrix import nullspace
from exact.numbers.vectors import Vector, dense, dot, scaled, sparse
from reductions.papers.claim import Case, Evidence, claim, separable
from reductions.papers.sundaram.claims.cases import random_cost
from reductions.problems.learning.serm import Serm
from reductions.shapes.costs import read_cost

FAR = 1000


def shattered(places: list[Vector], rewards: list[int], cost: Any, d: int) -> bool:
    """One certified SERM problem for each labelling."""
    labellings = product((1, -1), repeat=len(places))
    samples = (
        Serm(zip(places, y, rewards, strict=True), cost=cost, dimension=d) for y in labellings
    )
    return all(map(separable, samples))


def _complement(cost: Any, d: int) -> list[Vector]:
    """A basis of the space orthogonal to the kernel V."""
    return nullspace([dense(v, d) for v in read_cost(cost).seminorm.dual(d).kernel], d)


@claim("thm11")
def dimension(run: Evidence) -> None:
    """With one seminorm whose kernel is V and a bounded R, linear classifiers in ℝᵈ have
    SVC = d + 1 − dim V, if 0 ∉ R or V = 0."""
    rng = run.rng

    def draw() -> Case:
        d = rng.randint(1, run.bound(3, 4))
        cost = random_cost(rng, d)
        choices = [-2, -1, 1, 2] + [0] * (len(_complement(cost, d)) == d)
        places = [[rng.randint(-9, 9) for _ in range(d)] for _ in range(d + 2)]
        return {"d": d, "cost": cost, "places": places, "rewards": rng.choices(choices, k=d + 2)}

    def reached(d: int, cost: Any, places: Any, rewards: list[int]) -> bool:
        spread = [{}, *(scaled(v, FAR) for v in _complement(cost, d))]
        return shattered(spread, rewards[: len(spread)], cost, d)

    def not_passed(d: int, cost: Any, places: Any, rewards: list[int]) -> bool:
        """Take u ≠ 0 with Σuᵢ = 0, Σuᵢxᵢ ∈ V and u·r ≤ 0. Then "+ iff uᵢ ≥ 0" is never reached."""
        basis = _complement(cost, d)
        n = len(basis) + 2
        points = [sparse(ONE * c for c in x) for x in places[:n]]
        ones: list[Num] = [ONE] * n
        u = dense(nullspace([ones, *([dot(v, x) for x in points] for v in basis)], n)[0], n)
        side = -1 if sum((a * r for a, r in zip(u, rewards, strict=False)), ZERO) > 0 else 1
        labels = [1 if side * a >= 0 else -1 for a in u]
        return not separable(
            Serm(zip(points, labels, rewards, strict=False), cost=cost, dimension=d)
        )

    cases = [draw() for _ in range(run.bound(80, 600))]
    run.sampled("d + 1 − dim V agents are shattered, for random seminorms", cases, reached)
    run.sampled("one more agent misses a labelling, with a certificate", cases, not_passed)
    run.without("0 ∉ R or V = 0", _unmoving(), _within_bound)


def _unmoving() -> Iterator[Case]:
    """d + 1 agents with r = 0, under seminorms with a kernel."""
    for d in (1, 2):
        for weights in product((1, 0), repeat=d):
            corners = [[int(i == j) for j in range(d)] for i in range(-1, d)]
            agents = Serm(
                [(x, (-1) ** i, 0) for i, x in enumerate(corners)], cost={"weights": weights}
            )
            yield {"d": d, "dim V": weights.count(0), "agents": agents}


def _within_bound(d: int, agents: Serm, **_: Any) -> bool:
    cost, places = agents.sample.costs[0], [agent.x for agent in agents.agents()]
    return len(places) <= 1 + len(_complement(cost, d)) or not shattered(
        places, [0] * len(places), cost, d
    )


@claim(
    "thm11.zero-reward",
    repair="Assume 0 ∉ R or V = 0 (thm11), or let an agent with r = 0 take free moves.",
)
def zero_reward(run: Evidence) -> None:
    """SVC = d + 1 − dim V for every bounded R, when an agent with r = 0 never moves."""
    run.search(_unmoving(), _within_bound)
