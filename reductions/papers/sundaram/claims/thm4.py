"""Theorem 4: a finite SVC makes a strategic problem learnable."""

from fractions import Fraction
from itertools import pairwise, product
from math import comb
from random import Random

from exact.numbers.field import Q
from exact.strategic.games.mixtures import best_move
from exact.strategic.games.shattering import patterns
from reductions.papers.claim import Evidence, claim
from reductions.papers.sundaram.claims.cases import dimensions_of
from reductions.problems.learning.finite_game import FiniteGame

REWARDS = (-2, -1, 0, 1, 2)
SAMPLE_SIZES = (2, 8, 32, 128)


def random_game(rng: Random, n: int = 6) -> FiniteGame:
    costs = [[0 if x == z else rng.randint(1, 6) for z in range(n)] for x in range(n)]
    classifiers = [[z for z in range(n) if rng.random() < 0.5] for _ in range(16)]
    return FiniteGame(range(n), costs, classifiers, REWARDS)


def learning_curve(rng: Random, trials: int = 150) -> list[Fraction]:
    """The mean excess risk of the sample's best classifier, at each of SAMPLE_SIZES."""
    game = random_game(rng).game
    count, truth = len(game.classifiers), rng.randrange(len(game.classifiers))
    losses = []  # one row for each equally likely labelled agent; a fifth of the labels are noise
    for x, r, noisy in product(range(len(game.rank)), REWARDS, (0, 0, 0, 0, 1)):
        mask = game.outcome(x, Q(r))
        losses.append([(mask >> h ^ mask >> truth ^ noisy) & 1 for h in range(count)])
    risks = [sum(column) for column in zip(*losses, strict=True)]
    curve = []
    for m in SAMPLE_SIZES:
        errors = (
            list(map(sum, zip(*rng.choices(losses, k=m), strict=True))) for _ in range(trials)
        )
        excess = sum(risks[each.index(min(each))] - min(risks) for each in errors)
        curve.append(Fraction(excess, trials * len(losses)))
    return curve


@claim("thm4")
def learnability(run: Evidence) -> None:
    """Strategic loss is the plain loss of the outcome map, so shattering numbers obey Sauer's bound
    in SVC, and excess risk falls with the sample size. The paper gives no constant to test."""

    def plays_out(game: FiniteGame) -> bool:
        g = game.game
        return all(
            best_move([(Q(z in h), g.values[g.rank[x, z]]) for z in (x, *range(len(g.rank)))], Q(r))
            == g.outcome(x, Q(r)) >> j & 1
            for (j, h), x, r in product(enumerate(g.classifiers), range(len(g.rank)), REWARDS)
        )

    def obeys_sauer(game: FiniteGame) -> bool:
        svc, concepts = dimensions_of(game)["svc"], list(game.game.concepts()["svc"])
        return all(
            patterns(run.rng.sample(concepts, m), len(game.game.classifiers))
            <= sum(comb(m, i) for i in range(svc + 1))
            for m in range(1, len(concepts) + 1)
        )

    games = [{"game": random_game(run.rng)} for _ in range(run.bound(20, 200))]
    run.sampled("best responses played out give the outcome map, in random games", games, plays_out)
    run.sampled("Sauer's bound on random sets of agents, in the same games", games, obeys_sauer)
    curves = [learning_curve(run.rng) for _ in range(run.bound(6, 40))]
    mean = [float(sum(column) / len(curves)) for column in zip(*curves, strict=True)]
    shown = ", ".join(f"{x:.3f}" for x in mean)
    text = f"mean excess risk is {shown} at the sample sizes {SAMPLE_SIZES}"
    run.sampled(text, [{"risks": mean}], lambda risks: all(a > b for a, b in pairwise(risks)))
