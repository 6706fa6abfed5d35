"""Proposition 9: separable costs have a small SVC."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import Any

import z3

from reductions.papers.claim import Case, Evidence, claim
from reductions.papers.sundaram.claims.cases import dimensions_of, subsets_of
from reductions.problems.learning.finite_game import FiniteGame
from reductions.prover.lemmas import Lemma

_NONZERO = [[-3, "-1/2"], ["1/2", 3]]


def separable_cost(c1: Any, c2: Any) -> Any:
    """max(c₂(z) − c₁(x), 0), in a form that runs on numbers and on symbols."""
    return z3.If(c2 > c1, c2 - c1, 0) if z3.is_expr(c1) else max(c2 - c1, 0)


def _games(run: Evidence, rewards: Any) -> tuple[str, Iterator[Case]]:
    """SVC only grows with the class, so the class of all classifiers covers every other."""
    most = run.bound(4, 6)
    kinds = [(c1, c2) for c1 in range(3) for c2 in range(c1 + 1)]  # staying must be free

    def games() -> Iterator[Case]:
        for n in range(1, most + 1):
            for points in combinations_with_replacement(kinds, n):
                costs = [[separable_cost(c1, c2) for _, c2 in points] for c1, _ in points]
                yield {
                    "(c₁, c₂)": points,
                    "_game": FiniteGame(range(n), costs, subsets_of(range(n)), rewards),
                }

    return f"every class, with c₁ and c₂ in {{0, 1, 2}} on up to {most} points", games()


def _at_most(run: Evidence, bound: int) -> None:
    def test(_game: FiniteGame, **_: Any) -> bool:
        return dimensions_of(_game)["svc"] <= bound

    run.exhaustive(*_games(run, _NONZERO), test)
    run.without("0 ∉ R", _games(run, [[-3, 3]])[1], test)


def _never_two(run: Evidence) -> bool:
    point = z3.DeclareSort("Point")
    c1, c2 = (z3.Function(name, point, z3.RealSort()) for name in ("c1", "c2"))
    h, label = z3.Function("h", point, z3.BoolSort()), z3.Bool("label")
    (x, y, z), (r, s) = z3.Consts("x y z", point), z3.Reals("r s")

    def reaches(start: Any, budget: Any, wanted: Any) -> Any:
        return z3.Exists([z], z3.And(separable_cost(c1(start), c2(z)) <= budget, h(z) == wanted))

    given = [r > 0, s > 0, *(separable_cost(c1(p), c2(p)) == 0 for p in (x, y))]
    lemmas = [
        Lemma(
            "Of two agents with one wish, the one with the greater c₁(x) + |r| gets it "
            "whenever the other does.",
            [*given, c1(x) + r <= c1(y) + s],
            z3.Implies(reaches(x, r, label), reaches(y, s, label)),
        ),
        Lemma(
            "Of two agents with opposite wishes, at least one gets its wish.",
            given,
            z3.Or(reaches(x, r, True), reaches(y, s, False)),
        ),
    ]
    return run.lemmas(
        "SVC ≤ 1 for every space and class", lemmas, ["so every two agents miss a labelling"]
    )


@claim("prop9")
def at_most_two(run: Evidence) -> None:
    """For a separable cost max(c₂(z) − c₁(x), 0) and 0 ∉ R, SVC ≤ 2 for any class."""
    _at_most(run, 2)


@claim("prop9.sharp")
def at_most_one(run: Evidence) -> None:
    """Not in the paper: in fact SVC ≤ 1, because the regions that agents reach are nested and not
    empty. This uses the model's rule that staying costs nothing."""
    _never_two(run)
    _at_most(run, 1)


@claim("prop9.tight", repair="The proposition stands, and its bound improves to 1 (prop9.sharp).")
def tight(run: Evidence) -> None:
    """The bound 2 of Proposition 9 is reached, as the remark after it says."""
    run.refuted = _never_two(run)
