"""Theorem 10 of Sundaram et al.: with a norm for each agent, n agents at one point of the plane
are shattered. Each subset L of the agents gets a rational point s_L of the unit circle, and agent
i's unit ball is the hull of ±s_L over L ∋ i.
"""

from collections.abc import Sequence

from exact import limits
from exact.errors import InputError
from exact.model.costs import Cost, Seminorm
from exact.model.sample import Classifier
from exact.numbers.field import ONE, Q
from exact.numbers.vectors import sparse
from reductions.problems.learning.serm import Agent, Serm

LARGEST = 12


def spoke(n: int, subset: int) -> tuple[Q, Q]:
    t = Q(subset, 2**n)
    return (1 - t * t) / (1 + t * t), 2 * t / (1 + t * t)


def agents(n: int, labels: Sequence[int]) -> list[Agent]:
    spokes = [spoke(n, subset) for subset in range(2**n)]
    balls = [tuple(s for subset, s in enumerate(spokes) if subset >> i & 1) for i in range(n)]
    costs = [Cost(Seminorm("polytope", vertices=ball)) for ball in balls]
    return [Agent({}, y, ONE, cost) for y, cost in zip(labels, costs, strict=True)]


def realiser(n: int, subset: int) -> Classifier:
    """Only the spoke s_L gets past this line. The next best are its neighbours on the circle."""
    x, y = spoke(n, subset)
    others = [spoke(n, other) for other in (subset - 1, subset + 1) if 0 <= other < 2**n]
    return Classifier(sparse((x, y)), -(1 + max(abs(x * u + y * v) for u, v in others)) / 2)


def thm10(n: int = 3, pattern: int | None = None) -> Serm:
    """Theorem 10's agents. Agent i is positive if bit i of `pattern` is set; by default, every
    other."""
    limits.at_most(LARGEST, n, "n")
    if n < 2 or not 0 <= (pattern or 0) < 2**n:
        raise InputError("n must be at least 2, and the pattern from 0 to 2^n − 1")
    bits = 0x555 if pattern is None else pattern
    problem = Serm(agents(n, [1 if bits >> i & 1 else -1 for i in range(n)]), dimension=2)
    problem.origin["answer"] = "yes"
    return problem
