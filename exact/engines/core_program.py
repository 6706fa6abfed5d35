"""The fractional hitting set in doubles: the least Σ weightᵢ·xᵢ with Σ x ≥ 1 on every core.

Most cores are slack at any one time, and each row slows every pivot. So HiGHS holds only those
that were tight of late, and the others come back when they are violated.
"""

import highspy
import numpy as np
from numpy.typing import NDArray

from exact.budget import seconds_left, spend
from exact.numbers.vectors import Floats

_IDLE = 3  # solutions for which a row may stay slack
_FEW_ROWS = 200  # up to here, setting rows aside saves nothing
_DEVEX = 1  # steepest-edge weights are too dear to rebuild whenever rows come and go


class CoreProgram:
    def __init__(self, weights: list[int]) -> None:
        self._weights = weights
        self._columns: dict[int, int] = {}  # only points that are in some core have one
        self._cores: list[list[int]] = []  # as columns
        self._false: set[int] = set()
        self._rows: list[int] = []  # the core in each row
        self._idle = np.zeros(0, dtype=int)  # for each row
        self._lp = highspy.Highs()  # type: ignore[no-untyped-call]
        self._lp.setOptionValue("output_flag", False)
        self._lp.setOptionValue("presolve", "off")
        self._lp.setOptionValue("simplex_dual_edge_weight_strategy", _DEVEX)

    def add(self, core: frozenset[int]) -> None:
        for i in sorted(core - self._columns.keys()):
            self._columns[i] = len(self._columns)
            self._lp.addCol(self._weights[i], 0, np.inf, 0, np.empty(0, np.int32), np.empty(0))
        self._cores.append([self._columns[i] for i in sorted(core)])
        self._enter([len(self._cores) - 1])

    def retract(self, c: int) -> None:
        """Core c was a false guess."""
        self._false.add(c)
        self._leave(np.array(self._rows) == c)

    def _enter(self, cores: list[int]) -> None:
        for c in cores:
            columns = np.array(self._cores[c], dtype=np.int32)
            self._lp.addRow(1, np.inf, len(columns), columns, np.ones(len(columns)))
        self._rows += cores
        self._idle = np.concatenate([self._idle, np.zeros(len(cores), dtype=int)])

    def _leave(self, leaving: NDArray[np.bool_]) -> None:
        self._lp.deleteRows(int(leaving.sum()), np.flatnonzero(leaving).astype(np.int32))
        self._rows = np.array(self._rows, dtype=int)[~leaving].tolist()
        self._idle = self._idle[~leaving]

    def _violated(self, values: list[float]) -> list[int]:
        absent = set(range(len(self._cores))).difference(self._rows, self._false)
        return [c for c in sorted(absent) if sum([values[j] for j in self._cores[c]]) < 1 - 1e-6]

    def solve(self, wrong: set[int], right: set[int]) -> tuple[Floats, Floats]:
        """x, and each core's dual value. No core may lie within `right`."""
        lp, points = self._lp, list(self._columns)
        # Changing bounds and not costs keeps the last basis dual feasible.
        lows = [float(i in wrong) for i in points]
        highs = [0.0 if i in right else np.inf for i in points]
        lp.changeColsBounds(len(points), np.arange(len(points), dtype=np.int32), lows, highs)
        if len(self._rows) > _FEW_ROWS:
            self._leave(self._idle > _IDLE)
        while True:
            lp.setOptionValue("time_limit", lp.getRunTime() + max(seconds_left(), 0))
            lp.run()
            spend(0)
            solution = lp.getSolution()
            if not (violated := self._violated(solution.col_value)):
                break
            self._enter(violated)
        self._idle = np.where(np.array(solution.row_value) > 1 + 1e-6, self._idle + 1, 0)
        x, duals = np.zeros(len(self._weights)), np.zeros(len(self._cores))
        x[points] = np.clip(solution.col_value, 0, 1)
        x[list(wrong)] = 1
        duals[self._rows] = solution.row_dual
        return x, duals
