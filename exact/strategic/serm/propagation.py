"""Bounds without linear programming, for samples whose rows are sparse in some frame.

Move the origin to where most coordinates vanish. Agents on one line through it give rows in two
unknowns only: the line's value s = direction·u, and the offset β = b + origin·u. Pairs of such
rows bound β, and then every row bounds its own line.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import product

from exact.budget import spend
from exact.engines.simplex import Combination, Row
from exact.model.costs import Dual
from exact.model.sample import Sample
from exact.numbers.field import ONE, ZERO, Num, sign, size, to_float
from exact.numbers.vectors import Vector, difference, scaled
from exact.proofs.serm import Known, Lemma
from exact.strategic.serm.frame import coordinates
from exact.strategic.serm.polyhedron import unit_row
from exact.strategic.serm.steps import Steps, terms


@dataclass
class Bound:
    value: Num
    proof: Combination


@dataclass
class Line:
    """bounds[side].value ≤ side·(direction·u). The direction's first entry is 1."""

    direction: Vector
    bounds: dict[int, Bound]


def propagate(sample: Sample, frame: Dual) -> tuple[Steps, list[Line]] | None:
    """Two lemmas that bound β, and the bounds that follow on each line."""
    points = coordinates([sample.x[i] for i in range(len(sample))], frame.forms)
    origin = _commonest(points)
    lines: dict[object, list[tuple[Vector, list[tuple[Num, int, Row]]]]] = {}
    offset: dict[int, Bound] = {}
    for i, point in enumerate(points):
        spend(len(point) / 20)
        point = difference(point, origin) if origin else point
        y, row = sample.label(i), unit_row(sample, i)
        if not point:
            _tighten(offset, y, row.c, [(ONE, row)])
            continue
        length = point[min(point)]
        direction = scaled(point, 1 / length)
        # Hashing exact numbers is slow, so doubles sort the directions into buckets first.
        bucket = lines.setdefault(frozenset((k, to_float(x)) for k, x in direction.items()), [])
        if not any(known == direction for known, _ in bucket):
            bucket.append((direction, []))
        next(rows for known, rows in bucket if known == direction).append((y * length, y, row))
    found = [line for bucket in lines.values() for line in bucket]
    for _, rows in found:
        rising = [each for each in rows if sign(each[0]) > 0]
        falling = [each for each in rows if sign(each[0]) < 0]
        for (a, y, first), (b, z, second) in product(rising, falling):
            if weight := y / a - z / b:
                mix = [(1 / (a * size(weight)), first), (-1 / (b * size(weight)), second)]
                _tighten(offset, sign(weight), sum((m * row.c for m, row in mix), ZERO), mix)
    if len(offset) < 2:
        return None
    lemmas = {side: Row({}, offset[side].value, False, Known(k)) for k, side in enumerate(offset)}
    result = []
    for direction, rows in found:
        bounds: dict[int, Bound] = {}
        for a, y, row in rows:
            share, lemma = 1 / size(a), lemmas[-y]
            _tighten(bounds, sign(a), share * (row.c + lemma.c), [(share, row), (share, lemma)])
        result.append(Line(direction, bounds))
    return [Lemma(terms(bound.proof)) for bound in offset.values()], result


def _tighten(bounds: dict[int, Bound], side: int, value: Num, proof: Combination) -> None:
    if side not in bounds or value > bounds[side].value:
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
