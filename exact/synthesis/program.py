"""Maximise the last variable of a small linear program, and then redo the optimum exactly."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import highspy
import numpy as np
from flint import fmpq_mat
from numpy.typing import NDArray

from exact.budget import Undecided, spend
from exact.model.terms import Number, exact_number
from exact.numbers.vectors import Floats

INFINITY = highspy.kHighsInf
Whole = NDArray[np.int64]


class Program:
    """All coefficients and finite bounds are whole."""

    def __init__(self, low: Sequence[float], high: Sequence[float]) -> None:
        self.lp = highspy.Highs()  # type: ignore[no-untyped-call]
        self.lp.setOptionValue("output_flag", False)
        self.lp.setOptionValue("presolve", "off")
        self.lp.addVars(len(low), np.array(low, float), np.array(high, float))
        self.lp.changeColCost(len(low) - 1, -1)
        self.rows: Whole = np.zeros((0, len(low)), np.int64)

    def add(self, rows: Whole, low: float, high: float) -> None:
        i, j = np.nonzero(rows)
        starts, count = np.searchsorted(i, np.arange(len(rows))).astype(np.int32), len(rows)
        bounds = np.full(count, low, float), np.full(count, high, float)
        self.lp.addRows(
            count, *bounds, len(j), starts, j.astype(np.int32), rows[i, j].astype(float)
        )
        self.rows = np.vstack([self.rows, rows])

    def solve(self) -> Floats:
        spend(5 + self.rows.size / 2000)
        self.lp.run()
        if self.lp.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            raise Undecided("a linear program could not be solved")
        return np.array(self.lp.getSolution().col_value)

    def _basis(self) -> tuple[list[int], list[int], Any]:
        """The basic variables, the rows that fix them, and the square matrix of those."""
        basis, basic = self.lp.getBasis(), highspy.HighsBasisStatus.kBasic
        columns = [j for j, status in enumerate(basis.col_status) if status == basic]
        rows = [i for i, status in enumerate(basis.row_status) if status != basic]
        entries = self.rows[np.ix_(rows, columns)].ravel().tolist()
        return columns, rows, fmpq_mat(len(rows), len(columns), entries)

    def exact_point(self) -> list[Number]:
        columns, rows, matrix = self._basis()
        solution = self.lp.getSolution()
        resting = np.rint(solution.col_value).astype(np.int64)
        resting[columns] = 0
        sides = np.rint(solution.row_value).astype(np.int64)[rows] - self.rows[rows] @ resting
        point: list[Number] = resting.tolist()
        for j, x in zip(columns, _solved(matrix, sides.tolist()), strict=True):
            point[j] = x
        return point

    def exact_duals(self) -> dict[int, Number]:
        """By row. One is positive where its row's upper bound holds the objective back."""
        columns, rows, matrix = self._basis()
        objective = [int(j == self.rows.shape[1] - 1) for j in columns]
        duals = zip(rows, _solved(matrix.transpose(), objective), strict=True)
        return {i: y for i, y in duals if y}


def _solved(matrix: Any, sides: list[int]) -> list[Number]:
    if not sides:
        return []
    entries = matrix.solve(fmpq_mat(len(sides), 1, sides)).entries()
    return [exact_number(Fraction(int(x.p), int(x.q))) for x in entries]


def all_bits(count: int) -> Whole:
    """Each row of bits, in order."""
    return np.arange(2**count)[:, None] >> np.arange(count - 1, -1, -1) & 1
