"""Depth-first branch and bound. HiGHS suggests multipliers, and exact sums close the cases.

With reals, a yes only proposes the bits: they meet every row on bits, and were not refuted.
"""

import math
from collections.abc import Generator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from exact.engines import local_search
from exact.engines.alternation import Search, interleaved
from exact.engines.linear_guide import Advice, LinearGuide
from exact.engines.row_matrix import Box, Mask, RowMatrix, RowSum, true_variables
from exact.engines.sweep import Swept, log_choices, sweep
from exact.model.constraints import Constraints
from exact.numbers.vectors import Floats
from exact.proofs.branching import (
    NO_REALS,
    Branch,
    Branching,
    Close,
    Fix,
    Reals,
    Split,
    Step,
    Sweep,
    Tally,
    rows_of,
)
from exact.proofs.decision import Decision

_ROUTE = "branch and bound"
_NEARLY = 1e-6
_SWEPT_CELLS = 2**21  # estimated choices times rows, up to which a sweep is tried
_FEW_ROWS = 32
_GUESSING_SHARE = 0.2


class _Case(NamedTuple):
    """`moved` is how far the last branch pushed `column` from a point that had this `margin`."""

    box: Box
    column: int = -1
    moved: float = 0
    margin: float = math.inf


# It reports its work, and returns a solution's bits if it meets one.
_Visit: TypeAlias = Generator[float, None, Mask | None]


def search(
    constraints: Constraints, reals: Reals = NO_REALS, integers: Sequence[Tally] = ()
) -> Search:
    """`integers` lists the binary digits of each integer variable, from the lowest."""
    tree = _Tree(constraints, reals, integers)
    yield 20 + tree.matrix.exact.size / 2000
    complete = tree.search()
    for report in complete:
        yield report
        if tree.start is not None and not reals.spans:  # the root is left open
            guessing = local_search.search(tree.matrix, tree.start)
            yield from interleaved(complete, guessing, _GUESSING_SHARE)


class _Tree:
    def __init__(self, constraints: Constraints, reals: Reals, integers: Sequence[Tally]) -> None:
        n = constraints.variables
        self.integers, self.tallies = integers, _tallies(constraints, reals, integers)
        self.matrix = RowMatrix(rows_of(constraints, reals, self.tallies), n, reals.spans)
        self.first_tally = int(self.matrix.on_bits.sum()) - len(self.tallies)
        self.root = self.matrix.root()
        self.guide = LinearGuide(self.matrix, _goal(self.matrix), self.root)
        self.cases = [_Case(self.root)]
        self.steps: list[Step] = []
        self.start: Mask | None = None  # the root's point, rounded
        self.sweep_below = math.log(_SWEPT_CELLS / (1 + len(self.matrix.rows)))
        # By direction and column: how much margin a unit of movement has cost, and how often.
        self.costs, self.trials = np.zeros((2, n)), np.zeros((2, n))

    def search(self) -> Search:
        while self.cases:
            ones = yield from self._visit(self.cases.pop())
            if ones is not None:
                yield Decision("yes", _ROUTE, true_variables(ones))
                return
        yield Decision("no", _ROUTE, proof=Branching(tuple(self.steps), self.tallies))

    def _visit(self, case: _Case) -> _Visit:
        """Close the case, or put its parts on the stack."""
        box, advice = case.box, self.guide.advise(case.box)
        yield advice.work + 3
        self._learn(case, advice.margin)
        total = self._sum(advice, box)
        if total is not None and total.impossible:
            self.steps.append(Close(total.terms))
            return None
        if total is not None:
            forced = np.flatnonzero(np.abs(total.gains) > total.slack)
            if len(forced):
                self.steps.append(Fix(total.terms))
                box = box.fixing(forced, total.gains[forced] > 0)
        point = np.full(len(box.free), 0.5) if advice.point is None else advice.point
        point = np.where(box.free, point[: len(box.free)], box.ones)
        rounded = self._rounded(point)
        if rounded is not None and not self.matrix.broken(rounded, self.root):
            return rounded
        if not box.free.any():
            if not (broken := self.matrix.broken(box.ones, box)):
                return box.ones
            self.steps.append(Close(broken))
            return None
        if total is not None and not self.matrix.spans:
            work, order, ones = self._sweep(total, box)
            yield work
            if order is not None:
                self.steps.append(Sweep(total.terms, order))
                return None
            if ones is not None and not self.matrix.broken(ones, self.root):
                return ones
        if self.start is None:
            self.start = point > 0.5
        if not self._split(box, point):
            self._branch(box, point, advice.margin)
        return None

    def _sum(self, advice: Advice, box: Box) -> RowSum | None:
        if advice.duals is None:
            return None
        total = self.matrix.add_up(advice.duals, box)
        # Rounding spoils a sum that must cancel an unbounded real, or reach exactly 0 > 0.
        if self.matrix.spans and advice.margin < _NEARLY and not (total and total.impossible):
            return self.matrix.add_up(advice.duals, box, sharp=True)
        return total

    def _sweep(self, total: RowSum, box: Box) -> Swept:
        """Only if the case seems smaller than every one that has proved too large."""
        size = log_choices(total, box)
        if size >= self.sweep_below:
            return Swept(0)
        swept = sweep(self.matrix, total, box)
        if swept.order is None and swept.ones is None:
            self.sweep_below = size - 0.1
        return swept

    def _rounded(self, point: Floats) -> Mask | None:
        """The bits of the point, if every variable is nearly whole."""
        point = point.copy()
        for digits in self.integers:
            value = sum(point[v - 1] * a for v, a in digits)
            if abs(value - round(value)) > _NEARLY:
                return None
            for v, a in digits:
                point[v - 1] = round(value) // a % 2
        return point > 0.5 if np.abs(point - np.rint(point)).max(initial=0) < _NEARLY else None

    def _split(self, box: Box, point: Floats) -> bool:
        """On the tally that is farthest from whole, if any is."""
        if not self.tallies:
            return False
        rows = slice(self.first_tally, self.first_tally + len(self.tallies))
        values = self.matrix.scaled[rows, : len(point)] @ point * self.matrix.scales[rows]
        distances = np.abs(values - np.rint(values))
        k = int(distances.argmax())
        row, value = rows.start + k, math.floor(values[k])
        if distances[k] < _NEARLY or not box.lows[row] <= value < box.highs[row]:
            return False
        side = 1 if values[k] - value > 0.5 else -1
        self.steps.append(Split(row, side, value))
        self.cases += [_Case(box.narrowing(row, each, value)) for each in (-side, side)]
        return True

    def _branch(self, box: Box, point: Floats, margin: float) -> None:
        """On the bit whose two values are expected to cost the most margin."""
        usual = (self.costs.sum(axis=1) + _NEARLY) / (self.trials.sum(axis=1) + 1)
        down, up = (self.costs + usual[:, None]) / (self.trials + 1)
        scores = np.maximum(down * point * up * (1 - point), 0)
        j = int(np.where(box.free, scores, -1).argmax())
        first = bool(point[j] > 0.3)  # a 1 tends to settle more than a 0 does
        self.steps.append(Branch(j + 1 if first else -j - 1))
        for value in (not first, first):
            self.cases.append(_Case(box.fixing(j, value), j, value - point[j], margin))

    def _learn(self, case: _Case, margin: float) -> None:
        if abs(case.moved) > _NEARLY and math.isfinite(case.margin) and margin < math.inf:
            lost = case.margin - (margin if math.isfinite(margin) else 0)
            self.costs[int(case.moved > 0), case.column] += max(lost, 0) / abs(case.moved)
            self.trials[int(case.moved > 0), case.column] += 1


def _tallies(
    constraints: Constraints, reals: Reals, integers: Sequence[Tally]
) -> tuple[Tally, ...]:
    """The sums to split on before any single bit."""
    if constraints.clauses or integers or reals.rows or len(constraints.rows) >= _FEW_ROWS:
        return tuple(integers)
    # Under a few rows, bounds are much sharper once the number of chosen bits is known.
    return (tuple((v, 1) for v in range(1, constraints.variables + 1)),)


def _goal(matrix: RowMatrix) -> int | None:
    """The row to maximise: of the long one-sided rows, the one that most opposes the others."""
    sides = np.array(
        [matrix.binds(i, 1) - matrix.binds(i, -1) for i in range(len(matrix.rows))], int
    )
    lengths = np.count_nonzero(matrix.scaled, axis=1) * np.abs(sides)
    if not lengths.any():
        return None
    pulls = sides / np.maximum(np.linalg.norm(matrix.scaled, axis=1), 1)
    agreement = pulls * (matrix.scaled @ (pulls @ matrix.scaled))
    # An objective is encoded last, so the last row wins a tie.
    agreement = np.where(2 * lengths > lengths.max(), agreement.round(6), np.inf)
    return len(agreement) - 1 - int(agreement[::-1].argmin())
