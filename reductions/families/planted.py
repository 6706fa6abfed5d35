"""Random samples and formulas with a planted answer."""

from random import Random

import numpy as np

from exact import limits
from exact.engines.models import decide
from exact.errors import InputError, quoted
from exact.model.costs import Cost, Seminorm
from exact.model.outcome import outcomes
from exact.model.sample import Classifier
from exact.numbers.field import Q
from exact.numbers.vectors import combine, sparse
from reductions.core.problem import model_of
from reductions.families.hard_numbers import wants_yes
from reductions.problems.learning.serm import Agent, Serm
from reductions.problems.logic.three_sat import ThreeSat

# The range of rewards for positives and for negatives.
REGIMES = {
    "adversarial": {1: (-20, 0), -1: (0, 20)},
    "essentially-adversarial": {1: (-10, 10), -1: (10, 30)},
    "arbitrary": {1: (-40, 40), -1: (-40, 40)},
}


def _cost(rng: Random, norm: str, d: int, per_point: bool) -> Cost:
    weights = tuple(Q(rng.randint(1, 3)) for _ in range(d)) if per_point else None
    return Cost(Seminorm(norm, weights))


def planted(
    regime: str = "arbitrary",
    size: int = 2,
    points: int = 20,
    cost: str = "l2",
    per_point: bool = False,
    answer: str = "yes",
    seed: int = 0,
) -> Serm:
    """A sample in `size` dimensions, labelled by a hidden classifier.

    For NO, the last agent is a negative that two positives force to be accepted.
    """
    if regime not in REGIMES:
        raise InputError(f"the regime {quoted(regime)} is not one of {', '.join(REGIMES)}")
    if size < 1 or points < 4:
        raise InputError("the size must be at least 1, and the points at least 4")
    limits.at_most(limits.CELLS // 5, size * points, "points times size")
    rng, ranges = Random(seed), REGIMES[regime]
    w = sparse(Q(rng.choice([-1, 1]) * rng.randint(1, 9)) for _ in range(size))
    hidden, costs = Classifier(w, Q(1, 2)), [_cost(rng, cost, size, per_point) for _ in range(8)]
    agents: list[Agent] = []
    while len(agents) < points:  # about half of the agents drawn get the label that they drew
        drawn = []
        for y in rng.choices((1, -1), k=2 * (points - len(agents)) + 8):
            x = sparse(Q(rng.randint(-100, 100)) for _ in range(size))
            drawn.append(Agent(x, y, Q(rng.randint(*ranges[y])), rng.choice(costs)))
        sample = Serm(drawn, dimension=size).sample
        agents += [drawn[i] for i in np.flatnonzero(outcomes(sample, hidden) == sample.y)]
    agents = agents[:points]
    if not wants_yes(answer):
        r = Q(min(ranges[1][1], max(ranges[-1][0], 5)))
        a, b = (agent._replace(y=1, r=r, cost=costs[0]) for agent in agents[:2])
        agents[:2] = a, b
        agents[-1] = Agent(
            combine([(Q(1, 2), a.x), (Q(1, 2), b.x)]), -1, max(r, Q(ranges[-1][0])), a.cost
        )
        rng.shuffle(agents)
    problem = Serm(agents, dimension=size)
    problem.origin["answer"] = answer
    return problem


def three_sat(size: int = 20, answer: str = "yes", seed: int = 0) -> ThreeSat:
    """Random 3-SAT at 4.26 clauses per variable. For NO, clauses are added until it is refuted."""
    yes = wants_yes(answer)
    limits.at_most(100_000 if yes else 200, size, "the size")
    if size < 3:
        raise InputError("the size must be at least 3")
    rng = Random(seed)
    hidden, problem = {rng.choice([v, -v]) for v in range(1, size + 1)}, ThreeSat(size, [])
    wanted = round(4.26 * size)
    while len(problem.clauses) < wanted:
        clause = [rng.choice([v, -v]) for v in rng.sample(range(1, size + 1), 3)]
        if not yes or not hidden.isdisjoint(clause):
            problem.clauses.append(clause)
        if (
            not yes
            and len(problem.clauses) == wanted
            and decide(model_of(problem), prove=False).answer == "yes"
        ):
            wanted += 1 + size // 10
    problem.origin["answer"] = answer
    return problem
