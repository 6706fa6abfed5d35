"""Points of a cost's unit ball, which give the tangents z·w ≤ l*(w)."""

from exact.model.costs import Dual
from exact.numbers.field import ONE, Num, rational_near, root_below, sign, size
from exact.numbers.vectors import Vector, combine, dot, sparse


def best_move(dual: Dual, w: Vector, bits: int = 40) -> Vector:
    """The coefficients, on the dual's forms, of a z in the unit ball with z·w = l*(w).

    For a round ball z·w falls short by a relative 2^-bits, unless l*(w) is rational.
    """
    u = [dot(f, w) for f in dual.forms]
    if not any(u):
        return {}
    if dual.shape == "sum":
        return sparse(ONE * sign(x) for x in u)
    if dual.shape == "max":
        k = max(range(len(u)), key=lambda k: size(u[k]))
        return {k: ONE * sign(u[k])}
    level = dual.level(w)
    below = root_below(rational_near(level, bits), bits)
    above: Num = (below + level / below) / 2  # one Newton step always lands at or above the root
    return sparse(g * x / above for g, x in zip(dual.g, u, strict=True))


def direction(dual: Dual, move: Vector) -> Vector:
    return combine((x, dual.forms[k]) for k, x in move.items())
