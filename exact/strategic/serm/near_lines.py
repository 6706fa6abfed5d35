"""Agents that lie only nearly on a few lines through one origin, as they do under noise.

An agent at x + e scores within l(e) of one at x, since l*(w) = 1. So its row, plus a row of the
unit ball, is a slightly weaker row for a point that is exactly on a line. Doubles choose the
lines. A poor choice makes weak rows, but never false ones.
"""

import numpy as np

from exact import limits
from exact.budget import spend
from exact.engines.simplex import Row
from exact.model.costs import Dual
from exact.model.sample import Sample
from exact.numbers.field import ONE, ZERO, Num, Q, exponent, rational_near, shortened, size
from exact.numbers.matrix import components
from exact.numbers.vectors import Floats, Table, Vector, combine, difference, dot, largest, scaled
from exact.proofs import serm
from exact.strategic.serm.frame import Basis
from exact.strategic.serm.propagation import Bound, Member, Star, member
from exact.strategic.serm.steps import pairs

_NEAR = 1e-5  # as a share of the points' distance from the origin
_LEAST_DIMENSION = 4  # below it, branching is as quick


def near_star(sample: Sample, basis: Basis, own: Basis) -> Star | None:
    """None unless each of the basis's axes has two agents near it. `own` is the cost's basis."""
    d = sample.d
    if not _LEAST_DIMENSION <= d <= limits.DENSE_DIMENSION:
        return None
    with np.errstate(all="ignore"):
        x = sample.x.image
        if basis is own and not _clustered(x):
            return None
        # A basis that is slightly off misplaces far points most, so measure from a central one.
        anchor = int(abs(x - np.median(x, axis=0)).max(axis=1).argmin())
        u = (x - x[anchor]) @ Table(basis.covectors, d).image.T
        typical = _typical(u)
        u -= u[typical, range(d)]
        sizes = np.sort(abs(u), axis=1)
        lengths, near = sizes[:, -1], _NEAR * np.median(sizes[:, -1])
        axis = np.where((lengths > near) & (sizes[:, -2] <= near), abs(u).argmax(axis=1), -1)
        if not np.isfinite(u).all() or np.bincount(axis + 1, minlength=d + 1)[1:].min() < 2:
            return None
        groups = _by_direction(u, np.flatnonzero(sizes[:, -2] > near).tolist())
    bits = 64 + 2 * int(np.frexp(lengths.max())[1] - np.frexp(near)[1])
    shift = [
        shortened(dot(v, difference(sample.x[i], sample.x[anchor])), bits)
        for v, i in zip(basis.covectors, typical, strict=True)
    ]
    origin = combine([(ONE, sample.x[anchor]), *zip(shift, basis.dual.forms, strict=True)])
    places = [difference(sample.x[i], origin) for i in range(len(sample))]
    far = [places[group[0]] for group in groups]
    lines: list[tuple[Vector, Vector, list[int]]] = [
        ({k: ONE}, f, np.flatnonzero(axis == k).tolist()) for k, f in enumerate(basis.dual.forms)
    ]
    lines += zip(components(far, basis.dual.forms, d), far, groups, strict=True)
    lines.append(({}, {}, np.flatnonzero(lengths <= near).tolist()))
    moves = {i: _onto(places[i], along) for _, along, agents in lines for i in agents}
    errors = dict(zip(moves, own.coordinates([e for _, e in moves.values()]), strict=True))
    return [
        (
            direction,
            [_weakened(member(sample, i, moves[i][0]), errors[i], own.dual) for i in agents],
        )
        for direction, _, agents in lines
    ]


def _clustered(x: Floats) -> bool:
    """Whether each of the d columns has d values close together. Most samples fail this at once."""
    d, ranked = x.shape[1], np.sort(x, axis=0)
    closest = (ranked[d - 1 :] - ranked[: 1 - d]).min(axis=0)
    return bool((closest <= _NEAR * (ranked[-1] - ranked[0])).all())


def _typical(u: Floats) -> list[int]:
    """For each of the d columns, a row from the middle of its d closest values."""
    d, order = u.shape[1], np.argsort(u, axis=0)
    ranked = np.take_along_axis(u, order, axis=0)
    starts = (ranked[d - 1 :] - ranked[: 1 - d]).argmin(axis=0)
    return [int(order[start + d // 2, k]) for k, start in enumerate(starts)]


def _by_direction(u: Floats, agents: list[int]) -> list[list[int]]:
    """Groups that are nearly on one line through 0, each with its farthest agent first.

    A lone agent makes no slab, and its exact direction is dear to find, so it is left out.
    """
    lengths = np.linalg.norm(u, axis=1)
    waiting, groups = np.array(sorted(agents, key=lambda i: -lengths[i]), dtype=np.intp), []
    while len(waiting):
        spend(len(waiting) / 100)
        cosines = (u[waiting] / lengths[waiting, None]) @ (u[waiting[0]] / lengths[waiting[0]])
        alike = 1 - cosines**2 < _NEAR**2
        alike[0] = True
        if alike.sum() > 1:
            groups.append(waiting[alike].tolist())
        waiting = waiting[~alike]
    return groups


def _onto(place: Vector, along: Vector) -> tuple[Num, Vector]:
    """t and a small e, with place = t·along + e."""
    spend(len(place) / 10)
    if not along:
        return ZERO, place
    j = max(along, key=lambda j: size(along[j]))
    t = place.get(j, ZERO) / along[j]
    return t, combine([(1, place), (-t, along)])


def _weakened(agent: Member, error: Vector, dual: Dual) -> Member:
    """Take the error, which is given on the cost's forms, out of the agent's row."""
    if not error:
        return agent
    if dual.shape == "squares":
        square = sum((x * x / dual.g[k] for k, x in error.items()), ZERO)
    else:
        square = largest(error) * largest(error)
    cost = Q(2) ** (exponent(rational_near(square, 2)) // 2)
    while cost * cost < square:
        cost *= 2
    ball = Row({}, -ONE, False, serm.Ball(pairs(scaled(error, agent.label / cost))))
    bound = Bound(agent.bound.value - cost, [*agent.bound.proof, (cost, ball)])
    return agent._replace(bound=bound)
