"""Which rows will be tight at an optimum? HiGHS guesses, and saves most of the exact pivots."""

import highspy
import numpy as np

from exact.budget import spend
from exact.model.sample import Sample
from exact.numbers.field import ZERO, to_float
from exact.numbers.vectors import Vector, floats

_ROUNDS = 50
_FAR = 1e6  # keeps the program bounded while it has few rows


class Scout:
    """The rows for l*(w) = 1 in doubles. Each joins the program only once it is violated."""

    def __init__(self, sample: Sample) -> None:
        x, y, self._n = sample.x.image, sample.y, sample.d + 1
        with np.errstate(all="ignore"):
            self._rows = np.c_[x - x.mean(axis=0), np.ones(len(x))] * y[:, None]
        self._sides = -y * sample.reach.image[:, 0] + (y < 0) * to_float(sample.slack or ZERO)
        self._agents: list[int] = []
        self._columns = np.arange(self._n, dtype=np.int32)
        self._lp = highspy.Highs()  # type: ignore[no-untyped-call]
        self._lp.setOptionValue("output_flag", False)
        self._lp.setOptionValue("presolve", "off")
        self._lp.addVars(self._n, np.full(self._n, -_FAR), np.full(self._n, _FAR))

    def tight(self, objective: Vector) -> list[int]:
        """The agents whose rows seem to bound objective·w from above; none if that fails."""
        lp, n = self._lp, self._n
        lp.changeColsCost(n, self._columns, -floats(objective, n))
        for _ in range(_ROUNDS):
            spend(5 + len(self._sides) / 1000)
            lp.run()
            if lp.getModelStatus() != highspy.HighsModelStatus.kOptimal:
                break
            solution = lp.getSolution()
            with np.errstate(all="ignore"):
                margins = self._rows @ solution.col_value - self._sides
            margins[self._agents] = 0
            worst = np.flatnonzero(margins < -1e-9)
            if not len(worst):
                return [self._agents[k] for k in np.flatnonzero(solution.row_dual)]
            worst = worst[np.argsort(margins[worst])[: 2 * n]]
            m = len(worst)
            starts, columns = np.arange(m, dtype=np.int32) * n, np.tile(self._columns, m)
            sides, cells = self._sides[worst], self._rows[worst].ravel()
            lp.addRows(m, sides, np.full(m, np.inf), m * n, starts, columns, cells)
            if lp.getNumRow() != len(self._agents) + m:  # it refuses huge numbers
                break
            self._agents += worst.tolist()
        return []
