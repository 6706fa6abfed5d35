"""A warm HiGHS on the linear relaxation. Its answers are only ever suggestions."""

from typing import NamedTuple

import highspy
import numpy as np

from exact.budget import seconds_left
from exact.engines.row_matrix import Box, RowMatrix, ratio
from exact.numbers.vectors import Floats

_STATUS = highspy.HighsModelStatus
_DEVEX = 1


class Advice(NamedTuple):
    """`margin` is how far the goal row is exceeded at best: −∞ if the other rows cannot hold."""

    margin: float
    point: Floats | None
    duals: Floats | None  # of the scaled rows
    work: float


class LinearGuide:
    """It maximises one row, the goal, subject to the others."""

    def __init__(self, matrix: RowMatrix, goal: int | None, box: Box) -> None:
        self.matrix, self._box = matrix, box
        self._lp = lp = highspy.Highs()  # type: ignore[no-untyped-call]
        lp.setOptionValue("output_flag", False)
        lp.setOptionValue("presolve", "off")
        lp.setOptionValue("simplex_dual_edge_weight_strategy", _DEVEX)
        m, n = matrix.scaled.shape
        self._columns = np.arange(n, dtype=np.int32)
        lows = [0.0] * matrix.bits + [ratio(low, 1) for low, _ in matrix.spans]
        highs = [1.0] * matrix.bits + [ratio(high, 1) for _, high in matrix.spans]
        lp.addVars(n, np.array(lows), np.array(highs))
        rows, columns = np.nonzero(matrix.scaled)
        starts = np.searchsorted(rows, np.arange(m)).astype(np.int32)
        ends = np.array([self._ends(i) for i in range(m)]).reshape(m, 2).T.copy()
        values = matrix.scaled[rows, columns]
        lp.addRows(m, ends[0], ends[1], len(values), starts, columns.astype(np.int32), values)
        self._overhead = 4 + len(values) / 1000
        self._pivot_work = 0.1 + (m + n) / 1500
        self.goal, self._side, self._target = goal, 0, 0.0
        if goal is not None:
            self._side = 1 if matrix.binds(goal, 1) else -1
            self._target = self._side * self._ends(goal)[self._side < 0]
            lp.changeRowBounds(goal, -np.inf, np.inf)
            lp.changeColsCost(n, self._columns, -self._side * matrix.scaled[goal])

    def _ends(self, i: int) -> tuple[float, float]:
        """An end that the variables' bounds imply is left out."""
        matrix, scale = self.matrix, self.matrix.scales[i]
        low, high = self._box.lows[i], self._box.highs[i]
        return (
            ratio(low, scale) if low > matrix.least[i] else -np.inf,
            ratio(high, scale) if high < matrix.most[i] else np.inf,
        )

    def _move_to(self, box: Box) -> None:
        before, self._box, bits = self._box, box, self.matrix.bits
        lower = box.ones.astype(float)
        self._lp.changeColsBounds(bits, self._columns[:bits], lower, lower + box.free)
        if box.lows is not before.lows or box.highs is not before.highs:
            changed = (box.lows != before.lows) | (box.highs != before.highs)
            for i in np.flatnonzero(changed).tolist():
                self._lp.changeRowBounds(i, *self._ends(i))

    def advise(self, box: Box) -> Advice:
        lp = self._lp
        self._move_to(box)
        lp.setOptionValue("time_limit", lp.getRunTime() + max(seconds_left(), 0))
        lp.run()
        status = lp.getModelStatus()
        work = self._overhead + self._pivot_work * max(
            lp.getInfoValue("simplex_iteration_count")[1], 0
        )
        if status == _STATUS.kOptimal:
            solution = lp.getSolution()
            duals, margin = np.array(solution.row_dual), np.inf
            if self.goal is not None:
                duals[self.goal], margin = self._side, -lp.getObjectiveValue() - self._target
            return Advice(margin, np.array(solution.col_value), duals, work)
        if status == _STATUS.kInfeasible:
            _, found, ray = lp.getDualRay()  # type: ignore[attr-defined]
            return Advice(-np.inf, None, np.array(ray) if found else None, work)
        if status in (_STATUS.kUnbounded, _STATUS.kUnboundedOrInfeasible) and self.goal is not None:
            # There is no best point, so the goal becomes a row like the others.
            lp.changeRowBounds(self.goal, *self._ends(self.goal))
            lp.changeColsCost(len(self._columns), self._columns, np.zeros(len(self._columns)))
            self.goal = None
            return self.advise(box)
        return Advice(np.inf, None, None, work)

    def tight_rows(self) -> set[int]:
        """The rows that determine the last point."""
        statuses = self._lp.getBasis().row_status
        return {i for i, status in enumerate(statuses) if status != highspy.HighsBasisStatus.kBasic}
