"""SERM with a cost per agent, as a cone in (w, b).

An agent that wants the wrong label gives a row for every point of its reach; these are added as
they are violated, which is Theorem 14's second program. An agent that wants the right label
needs just one good point, so the search branches over the corners of its ball.
"""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from exact.engines.budget import Undecided, spend
from exact.engines.simplex import Infeasible, Row, Simplex
from exact.model import limits
from exact.model.notation import number
from exact.model.numbers import ONE, ZERO, Q, floor, sign, size, to_float
from exact.model.outcome import dual_values, estimate, misclassified
from exact.model.sample import Classifier, Sample
from exact.model.vectors import Vector, combine, largest, scaled
from exact.serm.ball import best_move, direction
from exact.serm.polyhedron import as_classifier, both_signs, loses_ties, unmoved_row
from exact.serm.steps import Steps, close, pairs
from exact.serm.witness import with_offset

# Tangents to a round ball may close in for ever on a sample that is only just separable.
_TANGENT_ROUNDS = 40


def search_cone(sample: Sample, suspects: Sequence[int]) -> Classifier | Steps:
    limits.at_most(limits.DENSE_DIMENSION, sample.d, "the dimension of this search")
    return _Search(sample, suspects).run()


def _simplest(w: Vector) -> Vector:
    top = largest(w)
    ratios = {j: Fraction(to_float(x / top)).limit_denominator(200) for j, x in w.items()}
    return {j: number(x) for j, x in ratios.items() if x}


class _Search:
    def __init__(self, sample: Sample, suspects: Sequence[int]) -> None:
        self.sample, self.stance = sample, sample.y * sample.wish
        rows = [unmoved_row(sample, i) for i in suspects if self.stance[i] <= 0]
        self.lp = Simplex(range(sample.d + 1), rows, warm=bool(rows))
        self.suspects = set(suspects)

    def run(self) -> Classifier | Steps:
        steps: Steps = []
        doubt = ""
        pending: list[tuple[int, list[Row]]] = [(len(self.lp.rows), [])]
        while pending:
            kept, known = pending.pop()
            self.lp.truncate(kept)
            self.lp.add(known[-1:])
            found = self._relaxation()
            if isinstance(found, Infeasible):
                steps.append(close(found.farkas))
                continue
            h, wrong = found
            if not wrong:
                return h
            if self.stance[wrong[0]] <= 0:
                doubt = "the sample is too near the boundary for tangents to its round costs"
                continue
            step, ways = self._cases(wrong[0], h, known)
            if step is None:
                doubt = (
                    "the costs differ by more than a factor, and an agent with a quadratic cost "
                    "moves toward its label; no complete method covers that"
                )
                ways = ways if len(known) < 8 else []
            steps.append(step or [])
            for way in reversed(ways):
                way.name = ("known", len(known))
                pending.append((len(self.lp.rows), [*known, way]))
        if doubt:
            raise Undecided(doubt)
        return steps

    def _relaxation(self) -> tuple[Classifier, list[int]] | Infeasible:
        """A classifier that errs only on agents that want their own label, with those agents."""
        sample, rounds = self.sample, 0
        while True:
            spend(len(sample) / 10)
            found = self.lp.maximise(None)
            if isinstance(found, Infeasible):
                return found
            h = as_classifier(found.point, sample.d)
            wrong = self._worst_first(h)
            hostile = [i for i in wrong if self.stance[i] <= 0][: sample.d + 2]
            if not hostile:
                polyhedral = [i for i in wrong if sample.dual(i).shape != "squares"]
                return h, polyhedral or wrong
            cuts = [row for i in hostile for row in self._cuts(i, h, found.point)]
            rounds += any(row.name[0] == "reach" and self._round(row.name[1]) for row in cuts)
            if not cuts or rounds > _TANGENT_ROUNDS * (sample.d + 2):
                return h, hostile
            if rounds and not rounds % 8:
                # Where two balls just touch, the tangents tend to one direction. It is often a
                # simple one, and then it separates, or its own tangents refute.
                w = _simplest(h.w)
                if (exact := with_offset(sample, w)) is not None:
                    return exact, []
                touching = {row.name[1] for row in self.lp.rows if row.name[0] == "reach"}
                cuts += [
                    self._moved(i, best_move(sample.dual(i), w))
                    for i in sorted(touching)
                    if self.stance[i] < 0
                ]
            self.lp.add(cuts)

    def _round(self, i: int) -> bool:
        return self.sample.dual(i).shape == "squares"

    def _worst_first(self, h: Classifier) -> list[int]:
        sample = self.sample
        levels = [dual.level(h.w) for dual in sample.duals]
        margins = np.nan_to_num(sample.y * estimate(sample, h, dual_values(sample, levels))[0])
        return sorted(misclassified(sample, h), key=lambda i: (i not in self.suspects, margins[i]))

    def _moved(self, i: int, move: Vector) -> Row:
        sample = self.sample
        shift = (sample.label(i) * sample.reach.entry(i), direction(sample.dual(i), move))
        a = combine([(1, unmoved_row(sample, i).a), shift])
        return Row(a, ZERO, loses_ties(sample, i), ("reach", i, pairs(move)))

    def _cuts(self, i: int, h: Classifier, point: Vector) -> list[Row]:
        """Rows that agent i imposes and `point` violates."""
        dual, rows = self.sample.dual(i), [unmoved_row(self.sample, i)]
        if self.stance[i]:
            rows += [
                row for j, v in enumerate(dual.kernel) for row in both_signs(v, "kernel", i, j)
            ]
            move = best_move(dual, h.w, bits=100)
            # Short moves keep the numbers from doubling in length at every round.
            for unit in (Q(1, 2**12), Q(1, 2**36), Q(1, 2**96)):
                short: Vector = {k: sign(x) * floor(size(x) / unit) * unit for k, x in move.items()}
                if not (row := self._moved(i, short)).holds(point):
                    break
            rows.append(row)
        return [row for row in rows if not row.holds(point)]

    def _cases(
        self, i: int, h: Classifier, known: list[Row]
    ) -> tuple[list[object] | None, list[Row]]:
        """A step and its cases. With no step, the cases are only guesses."""
        dual = self.sample.dual(i)
        if dual.shape == "squares" and dual.forms:
            return None, [self._moved(i, best_move(dual, h.w, bits=24))]
        moves: list[Vector] = [{k: ONE * s} for k in range(len(dual.forms)) for s in (1, -1)]
        if dual.shape != "max":
            moves = [{}]
            for k, (j,) in enumerate(dual.forms):
                sides = both_signs({j: ONE})
                held = [s for s in sides if any(r.a == s.a and not r.strict for r in known)]
                if not held:
                    return ["sign", j], sides
                moves[0][k] = held[0].a[j]
        leaks = [Row(scaled(v, s), ZERO, True, None) for v in dual.kernel for s in (1, -1)]
        return ["move", i], [
            unmoved_row(self.sample, i),
            *leaks,
            *(self._moved(i, z) for z in moves),
        ]
