"""Theorem 10: a norm for each agent makes SVC unbounded."""

from itertools import combinations

from exact.model.outcome import outcomes
from reductions.papers.claim import Evidence, claim
from reductions.papers.sundaram.families import thm10
from reductions.problems.learning.serm import Serm


def _shattered_by_norms(n: int) -> bool:
    sample = Serm(thm10.agents(n, [1] * n), dimension=2).sample
    balls = [sample.costs[c].seminorm.vertices or () for c in sample.cost_of]
    norms = all(any(a * d != b * c for (a, b), (c, d) in combinations(ball, 2)) for ball in balls)
    return norms and all(
        outcomes(sample, thm10.realiser(n, subset)).tolist()
        == [1 if subset >> i & 1 else -1 for i in range(n)]
        for subset in range(2**n)
    )


@claim("thm10")
def unbounded(run: Evidence) -> None:
    """For each n ≥ 2, there are n agents at the origin of the plane, each with its own norm and
    r = 1, that linear classifiers shatter."""
    most = run.bound(6, 8)
    sizes = [{"n": n} for n in range(1, most + 1)]
    run.exhaustive(f"all 2ⁿ labellings, for n = 2 to {most}", sizes[1:], _shattered_by_norms)
    run.without("n ≥ 2 (else the ball is a segment)", sizes, _shattered_by_norms)
