"""Changes to a sample that no generator of ours makes: any linear map, and noise."""

from random import Random

from flint import fmpq_mat

from exact.model.costs import Cost, Seminorm
from exact.numbers.field import Q
from exact.numbers.matrix import product
from exact.numbers.vectors import dense, sparse


def sheared(problem, seed):
    """The points times a dense random matrix A, and the cost |z·A⁻¹|₂, which keeps the answer."""
    rng, d, agents = Random(seed), problem.sample.d, problem.agents()
    shear = fmpq_mat(d, d)
    while not shear.det():
        shear = fmpq_mat(d, d, [rng.randint(-3, 3) for _ in range(d * d)])
    inner = (shear.transpose() * shear).inv()
    norm = Seminorm("quadratic", matrix=tuple(map(tuple, inner.tolist())))
    places = product([a.x for a in agents], list(map(sparse, shear.tolist())), d)
    return problem.with_agents(
        a._replace(x=x, cost=Cost(norm, a.cost.scale)) for a, x in zip(agents, places, strict=True)
    )


def noisy(problem, seed, digits=18, rewards=False):
    """Each coordinate, and each reward if asked, off by less than 10^(1 − digits)."""
    rng, d = Random(seed), problem.sample.d

    def shaken(x):
        return x + Q(rng.randint(-9, 9), 10**digits)

    return problem.with_agents(
        a._replace(x=sparse(map(shaken, dense(a.x, d))), r=shaken(a.r) if rewards else a.r)
        for a in problem.agents()
    )
