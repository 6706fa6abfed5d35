"""Proposition 6 and Corollary 7: adversarial VC dimension is a special case of SVC."""

from collections.abc import Iterator
from itertools import permutations, product
from typing import Any

from reductions.papers.claim import Case, Evidence, claim
from reductions.papers.sundaram.claims.cases import dimensions_of, subsets_of
from reductions.problems.learning.finite_game import FiniteGame

BOTH_WAYS = [1, -1]


def _games(run: Evidence, rewards: Any, ties: str = "move") -> tuple[str, Iterator[Case]]:
    """With r = 1, a cost of 1 is a move that is just affordable, and 2 is one that is not."""

    def games() -> Iterator[Case]:
        for n in (1, 2, 3):
            moves = list(permutations(range(n), 2))
            for prices in product((1, 2), repeat=len(moves)):
                cost = dict(zip(moves, prices, strict=True))
                if run.deep or n < 3 or all(cost[x, z] == cost[z, x] for x, z in moves):
                    matrix = [[cost.get((x, z), 0) for z in range(n)] for x in range(n)]
                    for classifiers in subsets_of(subsets_of(range(n)))[1:]:
                        yield {"game": FiniteGame(range(n), matrix, classifiers, rewards, ties)}

    relations = "every nearness relation" + (
        "" if run.deep else " (on three points, the symmetric ones)"
    )
    return f"every class of classifiers and {relations} on up to three points", games()


@claim("prop6")
def equality(run: Evidence) -> None:
    """With B = {(z; x) : c(z; x) ≤ r}, AVC(H, B) = SVC(H, {r, −r}, c)."""

    def test(game: FiniteGame) -> bool:
        sizes = dimensions_of(game)
        return sizes["avc 1"] == sizes["svc"]

    run.exhaustive(*_games(run, BOTH_WAYS), test)
    run.without("indifferent agents move", _games(run, BOTH_WAYS, "stay")[1], test)


@claim("cor7")
def inequality(run: Evidence) -> None:
    """SVC(H, R, c) ≥ AVC(H, B) when both r and −r are in R."""

    def test(game: FiniteGame) -> bool:
        sizes = dimensions_of(game)
        return sizes["avc 1"] <= sizes["svc"]

    run.exhaustive(*_games(run, [*BOTH_WAYS, -2]), test)
    run.without("−r is in R as well as r", _games(run, [1])[1], test)
