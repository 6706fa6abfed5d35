"""Propositions 18, 19 and 21 and Corollary 20: when a mixture of classifiers helps."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Any

from exact.numbers.field import ZERO, Q
from exact.strategic.games.mixtures import best_move
from reductions.core.solving import certified
from reductions.papers.claim import Case, Evidence, claim, separable
from reductions.papers.sundaram.claims.cases import subsets_of
from reductions.papers.sundaram.families import randomised
from reductions.papers.sundaram.families.randomised import Example

FREE = [ZERO]


def _only_the_mixture_is_perfect(run: Evidence, example: Example) -> None:
    case = [{"sample": example.agents}]
    run.exhaustive(
        "each agent's best response over all cells is right",
        case,
        lambda sample: not example.risk(),
    )
    run.exhaustive(
        "no single classifier is perfect, by a certificate",
        case,
        lambda sample: not separable(sample),
    )


@claim("prop18.plane")
def plane(run: Evidence) -> None:
    """Take a positive at (0, 0) and negatives at (±20, 0), all with r = 50 and the ℓ₂ cost. An even
    mix of ±3x/5 + 4y/5 ≥ 39 is perfect, and no single linear classifier is."""
    _only_the_mixture_is_perfect(run, randomised.prop18_plane())


@claim("prop18.line")
def line(run: Evidence) -> None:
    """Take (x, y, r) = (−1, −, 1.2), (−0.8, −, 0), (0.8, +, 0) and (1, +, −1.2). An even mix of the
    thresholds ±0.3 is perfect, and no single linear classifier is."""
    _only_the_mixture_is_perfect(run, randomised.prop18_line())


def _mixtures(
    run: Evidence, agents: Sequence[tuple[int, int]], prices: list[Q]
) -> tuple[str, Iterator[Case]]:
    """One agent at point 0 is enough, since a classifier is perfect iff it is so for each agent."""
    most, parts = run.bound((3, 3), (4, 3))

    def cases() -> Iterator[Case]:
        for n, size in product(range(1, most + 1), range(2, parts + 1)):
            mixtures = combinations(subsets_of(range(n)), size)
            for mixture, (y, r), costs in product(mixtures, agents, product(prices, repeat=n - 1)):
                yield {"y": y, "r": r, "costs": [ZERO, *costs], "mixture": mixture}

    return (
        f"every even mix of up to {parts} classifiers on a region of up to {most} points",
        cases(),
    )


def _parts_are_perfect(y: int, r: int, costs: list[Q], mixture: Any) -> bool:
    def perfect(parts: Any) -> bool:
        options = [
            (Q(sum(z in h for h in parts), len(parts)), cost) for z, cost in enumerate(costs)
        ]
        return best_move(options, Q(r)) == int(y > 0)

    return not perfect(mixture) or all(perfect([h]) for h in mixture)


def _no_help(run: Evidence, agents: Sequence[tuple[int, int]]) -> None:
    run.exhaustive(*_mixtures(run, agents, FREE), _parts_are_perfect)
    run.without("moves are free", _mixtures(run, agents, [Q(3, 4)])[1], _parts_are_perfect)


@claim("prop19")
def free_moves(run: Evidence) -> None:
    """If each agent moves freely inside a region and nowhere else, then every part of a perfect
    mixture is perfect."""
    _no_help(run, list(product((1, -1), (1, 0, -1))))


@claim("cor20")
def adversarial(run: Evidence) -> None:
    """So randomisation does not help in a separable adversarial problem, where r = −y."""
    _no_help(run, [(1, -1), (-1, 1)])


@claim("prop21")
def inseparable(run: Evidence) -> None:
    """Fix positives at (±1, 1) and negatives at (±1, −1), and let a negative at the origin move
    freely in {−2, 2} × [−2, 1]. An even mix of ±4x + 7y ≥ 2 has risk 1/10, and the best single
    classifier has 1/5."""
    example = randomised.prop21()
    case = [{"sample": example.for_one_classifier()}]
    run.exhaustive(
        "best responses over all cells give risk 1/10",
        case,
        lambda sample: example.risk() == Q(1, 10),
    )

    def one_error(sample: Any) -> bool:
        alone = [Example(example.agents, [(Q(1), h)], example.segments) for _, h in example.mixture]
        return certified(sample).answer == "no" and min(each.risk() for each in alone) == Q(1, 5)

    run.exhaustive(
        "no single classifier is perfect, by a certificate, and one errs once", case, one_error
    )
