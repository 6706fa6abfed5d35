"""Small and random inputs that several claims share."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from random import Random
from typing import Any

from exact.strategic.games.shattering import dimension
from reductions.papers.claim import Case
from reductions.problems.learning.finite_game import FiniteGame
from reductions.problems.learning.serm import Serm


def subsets_of(members: Sequence[Any]) -> list[tuple[Any, ...]]:
    return [part for size in range(len(members) + 1) for part in combinations(members, size)]


def random_cost(rng: Random, d: int) -> dict[str, Any]:
    """Any kind of seminorm, often with a kernel."""
    norm = rng.choice(["l2", "l1", "linf", "quadratic", "polytope"])
    rows = [[rng.randint(-2, 2) for _ in range(d)] for _ in range(rng.randint(1, d + 1))]
    if norm == "polytope":
        return {
            "norm": norm,
            "vertices": rows + [[int(i == j) for j in range(d)] for i in range(d)],
        }
    if norm == "quadratic":
        return {
            "norm": norm,
            "matrix": [[sum(r[i] * r[j] for r in rows) for j in range(d)] for i in range(d)],
        }
    return {"norm": norm, "weights": [rng.choice([0, 1, 1, 2, 3]) for _ in range(d)]}


def random_sample(rng: Random, rewards: dict[int, range], costs: Any) -> Case:
    """Both labels occur. `costs(d)` lists the costs to choose from."""
    d = rng.randint(1, 3)
    labels, own = [1, -1, *rng.choices((1, -1), k=rng.randint(0, 5))], costs(d)
    places = [[rng.randint(-8, 8) for _ in range(d)] for _ in labels]
    agents = [
        (x, y, rng.choice(rewards[y]), rng.choice(own)) for x, y in zip(places, labels, strict=True)
    ]
    return {"sample": Serm(agents)}


def line_samples(rewards: Sequence[int]) -> Iterator[Serm]:
    """Two, then three agents at 0, 1 or 2, with both labels."""
    agents = [([x], y, r) for x, y, r in product(range(3), (1, -1), rewards)]
    for chosen in (part for size in (2, 3) for part in combinations(agents, size)):
        if len({y for _, y, _ in chosen}) == 2:
            yield Serm(chosen)


def dimensions_of(game: FiniteGame) -> dict[str, int]:
    """Keyed "vc", "svc" and "avc r"."""
    count = len(game.game.classifiers)
    return {
        name: len(dimension(c, count, prove=False)[0]) for name, c in game.game.concepts().items()
    }
