"""Theorem 4: a finite SVC makes a strategic problem learnable."""

from fractions import Fraction
from itertools import combinations, product
from math import comb
from random import Random

from exact.numbers.field import Q
from exact.strategic.games.mixtures import best_move
from reductions.core.solving import certified
from reductions.papers.claim import Evidence, claim
from reductions.problems.learning.finite_game import FiniteGame

REWARDS = (-2, -1, 0, 1, 2)
SAMPLE_SIZES = (8, 32, 128, 1024)


def random_game(rng: Random, n: int = 6) -> FiniteGame:
    costs = [[0 if x == z else rng.randint(1, 6) for z in range(n)] for x in range(n)]
    classifiers = [[z for z in range(n) if rng.random() < 0.5] for _ in range(16)]
    return FiniteGame(range(n), costs, classifiers, REWARDS)


def learner(errors: list[int]) -> int:
    """The classifier with the fewest errors on the sample."""
    return errors.index(min(errors))


def learning_curve(rng: Random, trials: int = 30) -> list[Fraction]:
    """The mean excess risk of the sample's best classifier, at each of SAMPLE_SIZES."""
    game = random_game(rng).game
    count, truth = len(game.classifiers), rng.randrange(len(game.classifiers))
    # One row for each equally likely labelled agent. A fifth of the labels are noise.
    losses = []
    for x, r, noisy in product(range(len(game.rank)), REWARDS, (0, 0, 0, 0, 1)):
        mask = game.outcome(x, Q(r))
        losses.append([(mask >> h ^ mask >> truth ^ noisy) & 1 for h in range(count)])
    risks = [sum(column) for column in zip(*losses, strict=True)]
    curve = []
    for m in SAMPLE_SIZES:
        errors = (
            list(map(sum, zip(*rng.choices(losses, k=m), strict=True))) for _ in range(trials)
        )
        excess = sum(risks[learner(each)] - min(risks) for each in errors)
        curve.append(Fraction(excess, trials * len(losses)))
    return curve


def within_bound(risks: list[Fraction]) -> bool:
    """E[excess risk] ≤ √(2·ln|H|/m), and ln 16 is below 25/9."""
    return all(risk**2 <= Fraction(50, 9 * m) for risk, m in zip(risks, SAMPLE_SIZES, strict=True))


def _labels(game: FiniteGame, x: int, r: int) -> tuple[bool, ...]:
    g = game.game
    places = (x, *range(len(g.rank)))
    return tuple(
        best_move([(Q(z in h), g.values[g.rank[x, z]]) for z in places], Q(r)) == 1
        for h in g.classifiers
    )


@claim("thm4")
def learnability(run: Evidence) -> None:
    """Strategic loss is the plain loss of the outcome map, so the usual bounds hold with SVC for
    VC. The paper gives no constant, so excess risk is held to Hoeffding's bound for the class."""

    def has_its_svc(game: FiniteGame) -> bool:
        """From responses that are played out, and not from the solver's own outcome map."""
        agents = {_labels(game, x, r) for x, r in product(range(len(game.points)), REWARDS)}
        svc = certified(game).facts["svc"]
        most = [
            max((len(set(zip(*some, strict=True))) for some in combinations(agents, m)), default=0)
            for m in (svc, svc + 1)
        ]
        return (not svc or most[0] == 2**svc) and most[1] <= sum(
            comb(svc + 1, i) for i in range(svc + 1)
        )

    games = [{"game": random_game(run.rng)} for _ in range(run.bound(20, 200))]
    run.sampled(
        "the certified SVC is where played-out responses stop being shattered", games, has_its_svc
    )
    curves = [{"risks": learning_curve(run.rng)} for _ in range(run.bound(6, 40))]
    run.sampled(
        f"mean excess risk is within the bound at the sample sizes {SAMPLE_SIZES}",
        curves,
        within_bound,
    )
