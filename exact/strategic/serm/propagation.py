"""Bounds without linear programming, for samples whose rows are sparse in some frame.

Move the origin to where most coordinates vanish. Agents on one line through it give rows in two
unknowns only: the line's value s = direction·u, and the offset β = b + origin·u. Pairs of such
rows bound β, and then every row bounds its own line.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple, TypeAlias

from exact.budget import spend
from exact.engines.simplex import Combination, Row
from exact.model.sample import Sample
from exact.numbers.field import ONE, ZERO, Num, sign, size, to_float
from exact.numbers.vectors import Vector, difference, scaled
from exact.proofs.serm import Known, Lemma
from exact.strategic.serm.frame import Basis
from exact.strategic.serm.polyhedron import unit_row
from exact.strategic.serm.steps import Steps, terms


@dataclass
class Bound:
    value: Num
    proof: Combination


@dataclass
class Line:
    """bounds[side].value ≤ side·(direction·u). On an axis, the direction's entry is 1."""

    direction: Vector
    bounds: dict[int, Bound]


class Member(NamedTuple):
    """An agent's row on its line: slope·s + label·β ≥ bound.value."""

    slope: Num
    label: int
    bound: Bound


# Directions, each with the agents on its line. The origin's direction is empty.
Star: TypeAlias = list[tuple[Vector, list[Member]]]


def member(sample: Sample, i: int, place: Num) -> Member:
    """Agent i, who stands at origin + place·direction."""
    y, row = sample.label(i), unit_row(sample, i)
    return Member(y * place, y, Bound(row.c, [(ONE, row)]))


def exact_star(sample: Sample, basis: Basis) -> Star:
    """Every agent, on the line from the origin that passes exactly through it."""
    points = basis.coordinates([sample.x[i] for i in range(len(sample))])
    origin = _commonest(points)
    lines: dict[object, Star] = {}
    for i, point in enumerate(points):
        spend(len(point) / 20)
        point = difference(point, origin) if origin else point
        length = point[min(point)] if point else ZERO
        direction = scaled(point, 1 / length) if point else {}
        # Hashing exact numbers is slow, so doubles sort the directions into buckets first.
        bucket = lines.setdefault(frozenset((k, to_float(x)) for k, x in direction.items()), [])
        if not any(known == direction for known, _ in bucket):
            bucket.append((direction, []))
        members = next(members for known, members in bucket if known == direction)
        members.append(member(sample, i, length))
    return [line for bucket in lines.values() for line in bucket]


def propagate(star: Star) -> tuple[Steps, list[Line]] | None:
    """Two lemmas that bound β, and the bounds that follow on each line."""
    offset: dict[int, Bound] = {}
    for _, members in star:
        by_sign: dict[int, list[Member]] = {-1: [], 0: [], 1: []}
        for each in members:
            by_sign[sign(each.slope)].append(each)
        for _, y, bound in by_sign[0]:
            _tighten(offset, y, [(ONE, bound)])
        for (a, y, first), (b, z, second) in product(by_sign[1], by_sign[-1]):
            if weight := y / a - z / b:
                mix = [(1 / (a * size(weight)), first), (-1 / (b * size(weight)), second)]
                _tighten(offset, sign(weight), mix)
    if len(offset) < 2:
        return None
    lemmas = {}
    for k, (side, bound) in enumerate(offset.items()):
        lemmas[side] = Bound(bound.value, [(ONE, Row({}, bound.value, False, Known(k)))])
    lines = []
    for direction, members in star:
        bounds: dict[int, Bound] = {}
        for a, y, bound in members:
            if a:
                share = 1 / size(a)
                _tighten(bounds, sign(a), [(share, bound), (share, lemmas[-y])])
        if bounds:
            lines.append(Line(direction, bounds))
    return [Lemma(terms(bound.proof)) for bound in offset.values()], lines


def _tighten(bounds: dict[int, Bound], side: int, mix: list[tuple[Num, Bound]]) -> None:
    value = sum([share * bound.value for share, bound in mix], ZERO)
    if side not in bounds or value > bounds[side].value:
        proof = [(share * factor, row) for share, bound in mix for factor, row in bound.proof]
        bounds[side] = Bound(value, proof)


def _commonest(points: list[Vector]) -> Vector:
    """The most frequent value of each coordinate."""
    columns: dict[int, list[Num]] = {}
    for point in points:
        for k, x in point.items():
            columns.setdefault(k, []).append(x)
    origin = {}
    for k, values in columns.items():
        if 2 * len(values) > len(points):
            images = [to_float(x) for x in values]
            image, count = Counter(images).most_common(1)[0]
            if count > len(points) - len(values):
                origin[k] = values[images.index(image)]
    return origin
