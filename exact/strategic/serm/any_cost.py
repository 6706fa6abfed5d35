"""SERM with a cost per agent, as a cone in (w, b).

An agent that wants the wrong label gives a row for every point of its reach; these are added as
they are violated, which is Theorem 14's second program. An agent that wants the right label
needs just one good point, so the search branches over the corners of its ball, or over sectors of
directions if the ball is round.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from exact import limits
from exact.budget import Undecided, spend
from exact.engines.simplex import Infeasible, Row, Simplex
from exact.model.outcome import dual_values, estimate, misclassified
from exact.model.sample import Classifier, Sample
from exact.numbers.field import ONE, ZERO, Q, floor, sign, size, to_float
from exact.numbers.notation import number
from exact.numbers.vectors import Vector, combine, largest
from exact.proofs import serm
from exact.strategic.serm.ball import best_move, direction
from exact.strategic.serm.polyhedron import (
    as_classifier,
    both_signs,
    leaks,
    loses_ties,
    unmoved_row,
)
from exact.strategic.serm.sectors import Sector
from exact.strategic.serm.steps import Steps, close, pairs
from exact.strategic.serm.witness import with_offset

# Tangents to a round ball may close in for ever on a sample that is only just separable.
_TANGENT_ROUNDS = 40
# So may sectors, and their number is exponential in the dimension.
_NARROWEST, _SECTOR_WORK = Q(1, 2**20), 100_000
_INCOMPLETE = "no complete method covers a quadratic cost beside a different cost, and "


@dataclass(frozen=True)
class _Case:
    kept: int  # rows of the parent's linear program
    fresh: Sequence[Row] = ()
    known: Sequence[Row] = ()
    sector: Sector | None = None
    bounded: frozenset[int] = frozenset()  # agents whose reach is bounded over this sector


Branching = tuple[serm.Step, list[_Case]]


def search_cone(sample: Sample, suspects: Sequence[int]) -> Classifier | Steps:
    limits.at_most(limits.DENSE_DIMENSION, sample.d, "the dimension of this search")
    return _Search(sample, suspects).run()


def _simplest(w: Vector) -> Vector:
    top = largest(w)
    ratios = {j: Fraction(to_float(x / top)).limit_denominator(200) for j, x in w.items()}
    return {j: number(x) for j, x in ratios.items() if x}


def _reaching(rows: Iterable[Row]) -> set[int]:
    """The agents that have a tangent among these rows."""
    return {row.name.agent for row in rows if isinstance(row.name, serm.Reach)}


class _Search:
    def __init__(self, sample: Sample, suspects: Sequence[int]) -> None:
        self.sample, self.stance = sample, sample.y * sample.wish
        rows = [unmoved_row(sample, i) for i in suspects if self.stance[i] <= 0]
        self.lp = Simplex(range(sample.d + 1), rows, warm=bool(rows))
        self.suspects = set(suspects)
        self.helped = bool((self.stance > 0).any())

    def run(self) -> Classifier | Steps:
        steps: Steps = []
        undecided, pending = False, [_Case(len(self.lp.rows))]
        patience = _SECTOR_WORK // (self.sample.d + 3) ** 2
        while pending:
            case = pending.pop()
            if case.sector:
                patience -= 1
            if patience < 0:
                raise Undecided(_INCOMPLETE + "a bounded search over directions did not settle it")
            self.lp.truncate(case.kept)
            self.lp.add(case.fresh)
            found = self._relaxation()
            if isinstance(found, Infeasible):
                steps.append(close(found.farkas))
                continue
            h, wrong = found
            if not wrong:
                return h
            if self.stance[wrong[0]] > 0 and not self._round(wrong[0]):
                step, cases = self._corners(wrong[0], case)
            elif case.sector and (guessed := with_offset(self.sample, case.sector.centre())):
                return guessed
            elif branching := self.helped and self._sectors(wrong, h, case):
                step, cases = branching
            else:
                undecided = True
                continue
            steps.append(step)
            pending += reversed(cases)
        if undecided:
            raise Undecided(_INCOMPLETE + "the sample is on or too near the boundary to decide")
        return steps

    def _assuming(self, case: _Case, rows: list[Row], **changes: Any) -> _Case:
        for k, row in enumerate(rows, len(case.known)):
            row.name = serm.Known(k)
        known = (*case.known, *rows)
        return replace(case, kept=len(self.lp.rows), fresh=rows, known=known, **changes)

    def _relaxation(self) -> tuple[Classifier, list[int]] | Infeasible:
        """A classifier that tangents no longer improve, and its errors in the order to treat."""
        sample, rounds = self.sample, 0
        while True:
            spend(len(sample) / 10)
            found = self.lp.maximise(None)
            if isinstance(found, Infeasible):
                return found
            h = as_classifier(found.point, sample.d)
            wrong = self._worst_first(h)
            hostile = [i for i in wrong if self.stance[i] <= 0][: sample.d + 2]
            friendly = [i for i in wrong if self.stance[i] > 0]
            if not hostile or (friendly and rounds > 1):
                return h, sorted(friendly, key=self._round)
            cuts = [row for i in hostile for row in self._cuts(i, h, found.point)]
            rounds += any(map(self._round, _reaching(cuts)))
            if not cuts or rounds > (8 if self.helped else _TANGENT_ROUNDS * (sample.d + 2)):
                return h, hostile
            if rounds and not rounds % 8:
                # Where two balls just touch, the tangents tend to one direction. It is often a
                # simple one, and then it separates, or its own tangents refute.
                w = _simplest(h.w)
                if (exact := with_offset(sample, w)) is not None:
                    return exact, []
                cuts += [
                    self._moved(i, best_move(sample.dual(i), w))
                    for i in sorted(_reaching(self.lp.rows))
                    if self.stance[i] < 0
                ]
            self.lp.add(cuts)

    def _round(self, i: int) -> bool:
        dual = self.sample.dual(i)
        return dual.shape == "squares" and bool(dual.forms)

    def _worst_first(self, h: Classifier) -> list[int]:
        sample = self.sample
        levels = [dual.level(h.w) for dual in sample.duals]
        margins = np.nan_to_num(sample.y * estimate(sample, h, dual_values(sample, levels))[0])
        return sorted(misclassified(sample, h), key=lambda i: (i not in self.suspects, margins[i]))

    def _moved(self, i: int, move: Vector) -> Row:
        return self._shifted(i, direction(self.sample.dual(i), move), serm.Reach(i, pairs(move)))

    def _shifted(self, i: int, z: Vector, name: serm.Reach | None) -> Row:
        sample = self.sample
        a = combine([(1, unmoved_row(sample, i).a), (sample.label(i) * sample.reach.entry(i), z)])
        return Row(a, ZERO, loses_ties(sample, i), name)

    def _cuts(self, i: int, h: Classifier, point: Vector) -> list[Row]:
        """Rows that agent i imposes and `point` violates."""
        dual, rows = self.sample.dual(i), [unmoved_row(self.sample, i)]
        if self.stance[i]:
            for j, v in enumerate(dual.kernel):
                rows += both_signs(v, partial(serm.OwnKernel, i, j))
            move = best_move(dual, h.w, bits=100)
            # Short moves keep the numbers from doubling in length at every round.
            for unit in (Q(1, 2**12), Q(1, 2**36), Q(1, 2**96)):
                short: Vector = {k: sign(x) * floor(size(x) / unit) * unit for k, x in move.items()}
                if not (row := self._moved(i, short)).holds(point):
                    break
            rows.append(row)
        return [row for row in rows if not row.holds(point)]

    def _corners(self, i: int, case: _Case) -> Branching:
        dual = self.sample.dual(i)
        moves: list[Vector] = [{k: ONE * s} for k in range(len(dual.forms)) for s in (1, -1)]
        if dual.shape != "max":
            moves = [{}]
            for k, (j,) in enumerate(dual.forms):
                sides = [Row({j: side}, ZERO, False, None) for side in (ONE, -ONE)]
                held = [s for s in sides if any(r.a == s.a and not r.strict for r in case.known)]
                if not held:
                    return serm.Sign(j), [self._assuming(case, [side]) for side in sides]
                moves[0][k] = held[0].a[j]
        ways = [unmoved_row(self.sample, i), *leaks(dual), *(self._moved(i, z) for z in moves)]
        return serm.Move(i), [self._assuming(case, [way]) for way in ways]

    def _sectors(self, wrong: list[int], h: Classifier, case: _Case) -> Branching | None:
        """A round ball has no corners, but within a sector one point just beyond it will do."""
        sample, sector = self.sample, case.sector
        if sector is None:
            return serm.Faces(), [
                self._within(case, face, product(range(sample.d), (1, -1)))
                for face in Sector.faces(sample.d)
            ]
        for i in wrong:
            if self.stance[i] > 0 and i not in case.bounded:
                theta, z = sector.beyond(sample.dual(i), h.w)
                row, unmoved = self._shifted(i, z, None), unmoved_row(sample, i)
                if not row.holds({**h.w, sample.d: h.b}):
                    ways = [*leaks(sample.dual(i)), row]
                    if row.strict and not unmoved.strict:
                        ways.insert(0, unmoved)
                    cases = [self._assuming(case, [w], bounded=case.bounded | {i}) for w in ways]
                    return serm.Beyond(i, theta), cases
        width, j = sector.widest()
        if width < _NARROWEST:
            return None
        halves = zip(sector.halves(j), (-1, 1), strict=True)
        step = serm.Narrow(j, sum(sector.slopes[j], ZERO) / 2)
        return step, [self._within(case, half, [(j, side)]) for half, side in halves]

    def _within(self, case: _Case, sector: Sector, walls: Iterable[tuple[int, int]]) -> _Case:
        rows = [Row(sector.wall(j, side), ZERO, False, None) for j, side in walls]
        return self._assuming(case, rows, sector=sector, bounded=frozenset())
