"""Exact best responses to a random mixture of linear classifiers.

The classifiers cut space into cells, on each of which Pr[+1] is constant. An agent maximises
r·Pr[+1] − cost over the cells.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from exact.engines.least_norm import least_norm
from exact.engines.simplex import Infeasible, Row, Simplex
from exact.model.sample import Classifier
from exact.numbers.field import ONE, ZERO, Q, sign, sqrt
from exact.numbers.vectors import Vector, difference, dot, scaled

Mixture = Sequence[tuple[Q, Classifier]]
Region = Sequence[Sequence[Row]]  # a union of polyhedra


@dataclass(frozen=True)
class Response:
    chance: Q  # of being labelled +1
    cost_squared: Q
    target: Vector  # in an open cell, the boundary point that the agent moves just past
    attained: bool


def _cells(mixture: Mixture, d: int, rows: list[Row]) -> Iterator[tuple[Q, list[Row], Vector]]:
    found = Simplex(range(d), rows).maximise(None)
    if isinstance(found, Infeasible):
        return
    if not mixture:
        yield ZERO, rows, found.point
        return
    p, h = mixture[0]
    for share, side in (
        (p, Row(h.w, -h.b, False, ())),
        (ZERO, Row(scaled(h.w, -1), h.b, True, ())),
    ):
        for chance, cell, point in _cells(mixture[1:], d, [*rows, side]):
            yield chance + share, cell, point


def _nearest(x: Vector, d: int, chance: Q, cell: list[Row], point: Vector) -> Response:
    shifted = [Row(row.a, row.c - dot(row.a, x), row.strict, ()) for row in cell]
    move = least_norm([{j: ONE} for j in range(d)], shifted, difference(point, x))
    cost = dot(move, move)
    assert isinstance(cost, Q)
    attained = all(row.holds(move) for row in shifted)
    return Response(chance, cost, difference(x, scaled(move, -1)), attained)


def _compare(first: Response, second: Response, r: Q) -> int:
    """The sign of the difference in utility, where each cost is a root."""
    allowance = r * (first.chance - second.chance) + sqrt(second.cost_squared)
    return -1 if allowance < 0 else sign(allowance * allowance - first.cost_squared)


def best_response(
    mixture: Mixture, x: Vector, r: Q, d: int, region: Region | None = None
) -> Response:
    """The cost is ℓ₂ or, with `region`, 0 inside it and ∞ outside. Numbers are rational.

    As under the tie rule `move`, an agent that is indifferent takes the better chance.
    """
    here = sum((p for p, h in mixture if dot(h.w, x) + h.b >= 0), ZERO)
    best = Response(here, ZERO, x, True)
    for part in [[]] if region is None else region:
        for chance, cell, point in _cells(mixture, d, list(part)):
            if r * chance <= r * here:
                continue
            option = Response(chance, ZERO, point, True)
            if region is None:
                option = _nearest(x, d, chance, cell, point)
            tie_break = (option.attained, r * option.chance) > (best.attained, r * best.chance)
            if (_compare(option, best, r), tie_break) > (0, False):
                best = option
    return best


def best_move(options: Sequence[tuple[Q, Q]], r: Q) -> Q:
    """The chance that an agent ends with, among finitely many (Pr[+1], cost).

    The first option is to stay, which is what an agent with r = 0 does.
    """
    return max(options, key=lambda o: (r * o[0] - o[1], r * o[0]))[0] if r else options[0][0]
