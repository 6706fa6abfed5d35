"""Proposition 8: SVC can exceed VC and AVC by any amount."""

from collections.abc import Iterator
from typing import Any

from exact.strategic.games.metric import violation
from reductions.core.solving import certified
from reductions.papers.claim import Case, Evidence, claim
from reductions.papers.sundaram.families import prop8
from reductions.problems.learning.finite_game import FiniteGame
from reductions.prover.metrics import prove_metric
from reductions.prover.symbols import Context, Sym


def _games(run: Evidence, least: int = 1, ties: str = "move") -> tuple[str, Iterator[Case]]:
    most = run.bound(7, 10)
    cases = ({"n": n, "_game": prop8.prop8(n, ties)} for n in range(least, most + 1))
    return f"n = {least} to {most}", cases


def _element(context: Context) -> prop8.Element | prop8.Subset:
    i = context.symbol("i", whole=True)
    context.definitions[i] = [i >= 1]
    return prop8.Element(Sym(context, i, True))


def _subset(context: Context) -> prop8.Element | prop8.Subset:
    """It is known only by which elements it holds."""
    identity = object()

    def holds(i: Sym) -> Sym:
        member = context.named((identity, i.expr), "member", True, lambda x: [x >= 0, x <= 1])
        return Sym(context, member, True)

    return prop8.Subset(holds)


@claim("prop8.metric")
def metric(run: Evidence) -> None:
    """On [n] ∪ 2^[n], let c(i, s) = i if i ∈ s and i + 1 if not, c(i, j) = i + j and
    c(s, s′) = 1. This is a metric."""
    run.proved(lambda: prove_metric([_element, _subset], prop8.cost))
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
