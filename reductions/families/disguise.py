"""Changes that hide a sample's structure and keep its answer."""

from random import Random

from exact import limits
from exact.errors import InputError
from exact.model.costs import Seminorm
from exact.numbers.field import ZERO, Num, Q
from exact.numbers.vectors import combine, dense, scaled, sparse
from reductions.problems.learning.serm import Agent, Serm

_COS, _SIN = Q(3, 5), Q(4, 5)


def shuffled(problem: Serm, rng: Random) -> Serm:
    agents = problem.agents()
    return problem.with_agents(rng.sample(agents, len(agents)))


def rescaled(problem: Serm, rng: Random) -> Serm:
    """Features, rewards and slack in other units."""
    s, factor = problem.sample, rng.choice([2, 3, 10, 100])
    agents = [a._replace(x=scaled(a.x, factor), r=a.r * factor) for a in problem.agents()]
    return Serm(agents, ties=s.ties, slack=s.slack and s.slack * factor, dimension=s.d)


def with_redundant_points(problem: Serm, rng: Random) -> Serm:
    """A point between two agents that are alike is right whenever they are."""
    agents = problem.agents()
    alike: dict[object, list[Agent]] = {}
    for agent in agents:
        alike.setdefault(agent[1:], []).append(agent)
    for first in rng.choices(agents, k=1 + problem.sample.d // 4):
        second, share = rng.choice(alike[first[1:]]), Q(rng.randint(1, 7), 8)
        agents.append(first._replace(x=combine([(share, first.x), (1 - share, second.x)])))
    return problem.with_agents(agents)


def moved(problem: Serm, rng: Random) -> Serm:
    """A signed permutation and a translation; for ℓ₂, also a dense rational rotation."""
    d, agents = problem.sample.d, problem.agents()
    limits.at_most(limits.DENSE_DIMENSION, d, "the dimension of a disguised instance")
    norms = {agent.cost.seminorm for agent in agents}
    if not norms <= {Seminorm("l2"), Seminorm("l1"), Seminorm("linf")}:
        raise InputError("only plain l1, l2 and linf costs are kept by moving the points")
    columns: list[list[Num]] = [list(c) for c in zip(*(dense(a.x, d) for a in agents), strict=True)]
    # Each round turns random pairs of axes, so after log₂ d rounds every axis has met most others.
    for _ in range(d.bit_length() + 1 if norms == {Seminorm("l2")} else 0):
        rng.shuffle(columns)
        for j in range(1, d, 2):
            pairs = list(zip(columns[j - 1], columns[j], strict=True))
            columns[j - 1] = [_COS * u - _SIN * v if u or v else ZERO for u, v in pairs]
            columns[j] = [_SIN * u + _COS * v if u or v else ZERO for u, v in pairs]
    rng.shuffle(columns)
    for column in columns:
        side, shift = rng.choice([1, -1]), rng.randint(-20, 20)
        column[:] = [x * side + shift for x in column]
    places = map(sparse, zip(*columns, strict=True))
    return problem.with_agents(a._replace(x=x) for a, x in zip(agents, places, strict=True))


def disguised(problem: Serm, rng: Random) -> Serm:
    return shuffled(moved(with_redundant_points(problem, rng), rng), rng)
