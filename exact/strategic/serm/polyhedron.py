"""The agents as linear rows in (w, b), once the value of l*(w) is fixed.

With one shared seminorm there are three regimes. l*(w) = 0 is `still`, l*(w) = ∞ is `free`, and
any other classifier can be scaled to l*(w) = 1, which is `unit`. b is coordinate d.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Literal

import numpy as np

from exact import limits
from exact.budget import spend
from exact.engines.simplex import Infeasible, Optimum, Row, Simplex
from exact.model.costs import Dual
from exact.model.outcome import estimate, worth_estimating
from exact.model.sample import Classifier, Sample
from exact.numbers.field import ONE, ZERO, Num, to_float
from exact.numbers.vectors import Vector, scaled
from exact.proofs import serm

if TYPE_CHECKING:
    from exact.strategic.serm.tight_rows import Scout

Regime = Literal["unit", "still", "free"]


def as_classifier(v: Vector, d: int) -> Classifier:
    return Classifier({j: x for j, x in v.items() if j != d}, v.get(d, ZERO))


def unmoved_row(sample: Sample, i: int) -> Row:
    y = sample.label(i)
    a = {**sample.x[i], sample.d: ONE}
    return Row(a if y > 0 else scaled(a, -1), ZERO, y < 0, serm.Point(i))


def loses_ties(sample: Sample, i: int) -> bool:
    """Whether agent i is misclassified when its move just reaches the boundary."""
    if sample.wish[i] <= 0 or sample.ties == "move":
        return sample.label(i) < 0
    return sample.ties == "worst" or sample.label(i) > 0


def unit_row(sample: Sample, i: int) -> Row:
    row, y = unmoved_row(sample, i), sample.label(i)
    row.c = -y * sample.reach.entry(i)
    row.strict = sample.slack is None and loses_ties(sample, i)
    if sample.slack is not None and y < 0:
        row.c += sample.slack
    return row


def both_signs(v: Vector, name: Callable[[int], serm.RowName]) -> list[Row]:
    """v·w = 0. `name` is given the side."""
    return [Row(scaled(v, side), ZERO, False, name(side)) for side in (1, -1)]


def leaks(dual: Dual) -> list[Row]:
    """l*(w) = ∞ exactly where one of these holds. Each is named as a case's first assumption."""
    return [
        Row(scaled(v, side), ZERO, True, serm.Known(0)) for v in dual.kernel for side in (1, -1)
    ]


class Polyhedron:
    """One regime's rows. An agent's row joins the linear program only once it is violated."""

    def __init__(
        self,
        sample: Sample,
        dual: Dual,
        regime: Regime,
        suspects: Sequence[int] = (),
        given: Iterable[Row] = (),
    ) -> None:
        self.sample, self.dual, self.regime = sample, dual, regime
        self._axes = sorted(dual.unreached) if regime == "still" else list(range(sample.d))
        limits.at_most(limits.DENSE_DIMENSION, len(self._axes), "the dimension of this search")
        self._waiting = np.ones(len(sample), dtype=bool)
        if regime == "free":
            self._waiting = sample.wish != sample.y
        rows = [*given, *self._admit(suspects)]
        if regime != "free":
            for j, v in enumerate(dual.kernel):
                rows += both_signs(v, partial(serm.Kernel, j))
        if regime == "still":
            if len(self._axes) == sample.d:
                for k, f in enumerate(dual.forms):
                    rows += [self._flat(k, f, side) for side in (1, -1)]
            rows = [row for row in rows if row.a.keys() <= {*self._axes, sample.d}]
        if not suspects and not worth_estimating(sample):
            rows += self._admit(range(len(sample)))
        self.lp = Simplex([*self._axes, sample.d], rows, warm=bool(suspects))

    @cached_property
    def _scout(self) -> "Scout":
        from exact.strategic.serm.tight_rows import Scout

        return Scout(self.sample)

    def aimed(self, objective: Vector) -> "Polyhedron":
        """The same `unit` polyhedron, started where `objective` seems to be greatest."""
        large = worth_estimating(self.sample) and self.sample.d > 2 and not self.dual.kernel
        tight = self._scout.tight(objective) if large else []
        return Polyhedron(self.sample, self.dual, "unit", tight) if tight else self

    @staticmethod
    def _flat(k: int, form: Vector, side: int) -> Row:
        return Row(scaled(form, -side), ZERO, False, serm.Ball(((k, ONE * side),)))

    def _row(self, i: int) -> Row:
        if self.regime == "unit":
            return unit_row(self.sample, i)
        row = unmoved_row(self.sample, i)
        if self.regime == "still":
            row.a = {j: row.a[j] for j in (*self._axes, self.sample.d) if j in row.a}
        elif self.sample.wish[i]:
            row.a, row.strict = {}, True
        return row

    def _admit(self, indices: Iterable[int]) -> list[Row]:
        fresh = [i for i in dict.fromkeys(indices) if self._waiting[i]]
        self._waiting[fresh] = False
        return [self._row(i) for i in fresh]

    def cuts_off(self, v: Vector, closed: bool = False) -> bool:
        """Admit rows that v violates, and say whether there were any."""
        if not self._waiting.any():
            return False
        sample, batch = self.sample, self.lp.n + 2
        if not worth_estimating(sample):
            self.lp.add(self._admit(range(len(sample))))
            return True
        dual = np.full(1, float(self.regime == "unit"))
        scores, error = estimate(sample, as_classifier(v, sample.d), dual)
        margins = np.where(self._waiting, sample.y * scores, np.inf)
        if self.regime == "free":
            margins[self._waiting & (sample.wish != 0)] = -np.inf
        slack = 0.0 if sample.slack is None else 2 * to_float(sample.slack)
        doubtful = np.flatnonzero(self._waiting & ~(margins > error + slack))
        violated = []
        for i in doubtful[np.argsort(margins[doubtful], kind="stable")].tolist():
            spend(0.2)
            if not self._row(i).holds(v, closed):
                violated.append(i)
                if len(violated) == batch:
                    break
        self.lp.add(self._admit(violated))
        return bool(violated)

    def maximise(self, objective: Vector | None, enough: Num = ZERO) -> Optimum | Infeasible:
        while True:
            result = self.lp.maximise(objective, enough)
            if isinstance(result, Infeasible):
                return result
            if not (self.cuts_off(result.point) or self.cuts_off(result.limit, closed=True)):
                return result
