"""The hard half of the question: does the polyhedron have a point with l*(w) ≥ 1?

Bound each coordinate by linear programming, then branch on the box. Over a box the level is at
most the sum of its terms' chords, which is linear, so every leaf is one Farkas vector.
"""

from exact.engines.simplex import Combination, Infeasible, Optimum, Row
from exact.model.costs import Dual
from exact.numbers.field import ONE, ZERO, Num, Q, exponent, floor, rational_near
from exact.numbers.vectors import Vector, combine, dot, scaled
from exact.proofs import serm
from exact.strategic.serm.polyhedron import Polyhedron
from exact.strategic.serm.steps import Steps, close, terms

Box = list[tuple[Num, Num]]


def find_outside(polyhedron: Polyhedron, frame: Dual) -> Vector | Steps:
    """`frame` has the same level as the polyhedron's dual. The polyhedron is not empty."""
    bounds: dict[tuple[int, int], tuple[Num, Combination]] = {}
    for k, (f, g) in enumerate(zip(frame.forms, frame.g, strict=True)):
        for side in (1, -1):
            objective = scaled(f, side)
            best = polyhedron.aimed(objective).maximise(objective, enough=max(ONE, 1 / g))
            assert isinstance(best, Optimum)
            if (point := _beyond(frame, best)) is not None:
                return point
            assert best.bound is not None
            bounds[k, side] = dot(objective, best.limit), best.bound
    if frame.shape == "max":
        peak = Row({}, ONE, False, serm.Known(0))
        return [serm.Peak(), *(close([(ONE, peak), *bound]) for _, bound in bounds.values())]
    steps: Steps = []
    box: Box = []
    for k in range(len(frame.forms)):
        width = bounds[k, 1][0] + bounds[k, -1][0]
        high, low = (_rounded_up(bounds[k, side][0], width) for side in (1, -1))
        box.append((-low, high))
        for side, value in ((1, high), (-1, low)):
            steps.append(serm.Bound(k, -side, -value, terms(bounds[k, side][1])))
    return _branch(polyhedron.aimed(_chord(frame, box)[0].a), frame, box, steps)


def _rounded_up(x: Num, width: Num) -> Num:
    """Long bounds would slow every later pivot."""
    if not width or (isinstance(x, Q) and x.height_bits() < 64):
        return x
    unit = Q(2) ** (exponent(rational_near(width, 2)) - 24)
    return -floor(-x / unit) * unit


def _beyond(frame: Dual, best: Optimum) -> Vector | None:
    """A point of the polyhedron with level ≥ 1, if `best` shows one."""
    if frame.level(best.point) >= 1:
        return best.point
    if frame.level(best.limit) <= 1:
        return None
    step = Q(1, 2)
    while frame.level(point := combine([(1 - step, best.limit), (step, best.point)])) < 1:
        step *= step
    return point


def _chord(frame: Dual, box: Box) -> tuple[Row, Box]:
    """The row "the chords add up to at least 1", and each one's slope and intercept."""
    chords = [frame.chord(*interval) for interval in box]
    parts = list(zip(frame.g, frame.forms, chords, strict=True))
    slopes = combine((g * slope, f) for g, f, (slope, _) in parts)
    rest = 1 - sum((g * intercept for g, _, (_, intercept) in parts), ZERO)
    return Row(slopes, rest, False, serm.Chord()), chords


def _branch(polyhedron: Polyhedron, frame: Dual, root: Box, steps: Steps) -> Vector | Steps:
    walls = [
        [Row(scaled(f, side), ZERO, False, serm.Box(k, side)) for side in (1, -1)]
        for k, f in enumerate(frame.forms)
    ]
    polyhedron.lp.add(wall for pair in walls for wall in pair)
    pending = [root]
    while pending:
        box = pending.pop()
        for (floor_row, ceiling_row), (low, high) in zip(walls, box, strict=True):
            floor_row.c, ceiling_row.c = low, -high
        chord, chords = _chord(frame, box)
        best = polyhedron.maximise(chord.a)
        if isinstance(best, Infeasible):
            steps.append(close(best.farkas))
            continue
        assert best.bound is not None
        if not chord.holds(best.limit) or (
            dot(chord.a, best.limit) == chord.c and any(row.strict for _, row in best.bound)
        ):
            steps.append(close([(ONE, chord), *best.bound]))
            continue
        if (point := _beyond(frame, best)) is not None:
            return point
        k, value = _cut(frame, box, chords, best)
        steps.append(serm.Split(k, value))
        low, high = box[k]
        pending += [[*box[:k], half, *box[k + 1 :]] for half in ((value, high), (low, value))]
    return steps


def _cut(frame: Dual, box: Box, chords: Box, best: Optimum) -> tuple[int, Num]:
    """Split where the chord overestimates most."""
    for point in (best.limit, best.point):
        u = [dot(f, point) for f in frame.forms]
        excess = [
            g * (slope * x + intercept - frame.term(x))
            for g, x, (slope, intercept) in zip(frame.g, u, chords, strict=True)
        ]
        if any(excess):
            break
    k = max(range(len(u)), key=excess.__getitem__)
    if frame.shape == "sum":
        return k, ZERO
    if frame.level(point) == 1:
        # The closure touches the sphere here. Halving would close in on this point for ever;
        # once it is a corner of the box, the chords are exact there and the strict row decides.
        return k, u[k]
    low, high = box[k]
    unit = Q(2) ** (exponent(rational_near(high - low, 2)) - 5)
    return k, floor((low + high) / 2 / unit) * unit
