"""Proposition 8: SVC can exceed VC and AVC by any amount."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import Any

import z3

from exact.strategic.games.metric import violation
from reductions.core.solving import certified
from reductions.papers.claim import Case, Evidence, claim
from reductions.papers.sundaram.families import prop8
from reductions.problems.learning.finite_game import FiniteGame
from reductions.verifier.lemmas import Lemma


def _games(run: Evidence, least: int = 1, ties: str = "move") -> tuple[str, Iterator[Case]]:
    most = run.bound(7, 10)
    cases = ({"n": n, "_game": prop8.prop8(n, ties)} for n in range(least, most + 1))
    return f"n = {least} to {most}", cases


def _triangle(kinds: tuple[str, ...]) -> Lemma:
    """Three distinct points. A subset is known only by which elements it holds."""
    points = z3.Ints("x y z")
    given, cost = [p >= 1 for p in points], {}
    for a, b in combinations(range(3), 2):
        elements = [points[k] for k in (a, b) if kinds[k] == "element"]
        member = z3.Int(f"member{a}{b}")
        given += [member >= 0, member <= 1]
        cost[a, b] = z3.IntVal(prop8.BETWEEN_SUBSETS)
        if len(elements) == 2:
            cost[a, b] = prop8.between_elements(*elements)
            given.append(elements[0] != elements[1])
        elif elements:
            cost[a, b] = prop8.to_subset(elements[0], member)
    symmetric = prop8.between_elements(*points[:2]) == prop8.between_elements(*points[1::-1])
    return Lemma(
        f"For x, y, z = {', '.join(kinds)}: costs are positive and symmetric, and c(x, z) ≤ "
        "c(x, y) + c(y, z).",
        given,
        z3.And(cost[0, 2] <= cost[0, 1] + cost[1, 2], symmetric, *(c > 0 for c in cost.values())),
    )


@claim("prop8.metric")
def metric(run: Evidence) -> None:
    """On [n] ∪ 2^[n], let c(i, s) = i if i ∈ s and i + 1 if not, c(i, j) = i + j and
    c(s, s′) = 1. This is a metric."""
    lemmas = map(_triangle, product(("element", "subset"), repeat=3))
    run.prove(
        "for every n", lemmas, ["the triangle inequality is immediate when two points are equal"]
    )
    run.exhaustive(*_games(run), lambda n, _game: violation(_game.game) is None)


@claim("prop8.dimensions")
def dimensions(run: Evidence) -> None:
    """With a point classifier for each subset and R = [−n, −1] ∪ [1, n]: SVC = n, VC = 1, and
    AVC = 1 for each r > 0 in R."""

    def test(n: int, _game: FiniteGame) -> bool:
        facts: dict[str, Any] = certified(_game).facts
        return (facts["svc"], facts["vc"], set(facts["avc_by_radius"].values())) == (n, 1, {1})

    run.exhaustive(*_games(run), test)
    run.without("indifferent agents move", _games(run, ties="stay")[1], test)


@claim("prop8.stay")
def stay(run: Evidence) -> None:
    """The exact gap rests on ties: if indifferent agents stay, SVC = n − 1 for n ≥ 2."""

    def test(n: int, _game: FiniteGame) -> bool:
        return bool(certified(_game).facts["svc"] == n - 1)

    run.exhaustive(*_games(run, 2, "stay"), test)
    run.without("n ≥ 2", _games(run, 1, "stay")[1], test)
