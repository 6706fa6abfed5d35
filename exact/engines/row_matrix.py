"""The rows of a mixed program as a matrix, and exact sums of them from approximate multipliers."""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from flint import fmpz_mat
from numpy.typing import NDArray

from exact.model.terms import Number, Span
from exact.numbers.vectors import Floats, Indices
from exact.proofs.branching import Row, Terms, greatest

# 64-bit where no sum can overflow, and else Python's own integers in an array of objects.
Integers: TypeAlias = NDArray[np.int64]
Mask: TypeAlias = NDArray[np.bool_]
_PRECISION = 2**30  # of a multiplier
_TINY = 1e-9
_HUGE = 10**19  # HiGHS takes 10²⁰ for infinity


def ratio(a: Number | float, b: int) -> float:
    """a/b as a double that HiGHS accepts."""
    if isinstance(a, float):
        return a
    return float(max(-_HUGE * b, min(a, _HUGE * b)) / b)


def true_variables(ones: Mask) -> set[int]:
    return set((np.flatnonzero(ones) + 1).tolist())


class Box(NamedTuple):
    """A case of the search: which bits are 1 and which are free, and the ends of each row."""

    ones: Mask
    free: Mask
    lows: Integers
    highs: Integers

    def fixing(self, columns: int | Indices, values: bool | Mask) -> "Box":
        ones, free = self.ones.copy(), self.free.copy()
        ones[columns], free[columns] = values, False
        return Box(ones, free, self.lows, self.highs)

    def narrowing(self, row: int, side: int, value: int) -> "Box":
        """The row is above `value` for side 1, and at most `value` for side −1."""
        lows, highs = self.lows.copy(), self.highs.copy()
        if side > 0:
            lows[row] = value + 1
        else:
            highs[row] = value
        return Box(self.ones, self.free, lows, highs)


class RowSum(NamedTuple):
    """It has `slack` to spare if every free bit takes its better value. The other costs |gain|."""

    terms: Terms
    gains: Integers
    slack: Number
    strict: bool

    @property
    def impossible(self) -> bool:
        return self.slack <= 0 if self.strict else self.slack < 0


class RowMatrix:
    """Column v − 1 is the bit v, and the reals follow the bits."""

    def __init__(self, rows: list[Row], bits: int, spans: Sequence[Span]) -> None:
        self.rows, self.bits, self.spans = rows, bits, spans
        places, columns, values, self.scales = list[int](), list[int](), list[int](), list[int]()
        # The range of each row, from the bounds on the bits.
        self.least: list[int | float] = []
        self.most: list[int | float] = []
        for i, row in enumerate(rows):
            weights = [*row.bits.values(), *row.reals.values()]
            places += [i] * len(weights)
            columns += [v - 1 for v in row.bits] + [bits + j for j in row.reals]
            values += weights
            self.scales.append(max(map(abs, weights), default=1))
            least = sum([a for a in weights if a < 0])
            self.least.append(-math.inf if row.reals else least)
            # A row with reals has no high end. It is given 0, which counts as implied.
            self.most.append(0 if row.reals else sum(weights) - least)
        self._top = max(self.scales, default=1)
        narrow = not spans and self._top * (len(values) + len(rows)) * _PRECISION < 2**61
        self._type = np.int64 if narrow else object
        self.exact: Integers = np.zeros((len(rows), bits + len(spans)), self._type)
        self.exact[places, columns] = values
        self._scales = np.array(self.scales, self._type)
        self.scaled: Floats = np.zeros(self.exact.shape)
        self.scaled[places, columns] = self.exact[places, columns] / self._scales[places]
        self.on_bits: Mask = np.array([not row.reals for row in rows], bool)
        self._strict = {i for i, row in enumerate(rows) if row.strict}

    def root(self) -> Box:
        lows = np.array([row.low for row in self.rows], self._type)
        highs = np.array([row.high or 0 for row in self.rows], self._type)
        return Box(np.zeros(self.bits, bool), np.ones(self.bits, bool), lows, highs)

    def binds(self, i: int, side: int) -> bool:
        """Whether the row's low end (1) or its high end (−1) rules anything out."""
        row = self.rows[i]
        if side > 0:
            return row.low > self.least[i]
        return row.high is not None and row.high < self.most[i]

    def broken(self, ones: Mask, box: Box) -> Terms:
        """A row on bits that this choice breaks, with the sign of the end that it misses."""
        totals = self.exact[:, np.flatnonzero(ones)].sum(axis=1)
        for side, missed in ((1, totals < box.lows), (-1, totals > box.highs)):
            for i in np.flatnonzero(missed & self.on_bits).tolist():
                return ((i, side),)
        return ()

    def add_up(self, duals: Floats, box: Box, sharp: bool = False) -> RowSum | None:
        """The sum for multipliers near `duals`. None if it leaves an unbounded real.

        With `sharp`, the columns that nearly cancel do so exactly, which takes longer.
        """
        largest = np.abs(duals).max(initial=0)
        if not 0 < largest < np.inf:
            return None
        duals = duals / largest
        used = np.flatnonzero((duals > _TINY) | (duals < -_TINY) & self.on_bits)
        rounded = np.rint(duals[used] * _PRECISION).astype(np.int64).astype(self._type)
        factors = rounded * self._top // self._scales[used]
        if sharp:
            factors = self._cancelling(used, factors, duals, box)
            kept = (factors > 0) | (factors < 0) & self.on_bits[used]
            used, factors = used[kept], factors[kept]
        weights = factors @ self.exact[used]
        most = greatest(dict(enumerate(weights[self.bits :].tolist())), self.spans)
        if most is None:
            return None
        gains = weights[: self.bits] * box.free
        most += int(weights[: self.bits][box.ones | (gains > 0)].sum())
        least = int(factors @ np.where(factors > 0, box.lows[used], box.highs[used]))
        terms = tuple(zip(used.tolist(), factors.tolist(), strict=True))
        return RowSum(terms, gains, most - least, not self._strict.isdisjoint(used.tolist()))

    def _cancelling(self, used: Indices, factors: Integers, duals: Floats, box: Box) -> Integers:
        """Keep the multipliers that the equations leave free, and solve for the others."""
        rows = self.scaled[used]
        small = np.abs(duals[used] @ rows) < 100 * _TINY * (np.abs(duals[used]) @ np.abs(rows))
        small[: self.bits] &= box.free
        if not small.any():
            return factors.astype(object)
        echelon, denominator, rank = fmpz_mat(self.exact[used][:, small].T.tolist()).rref()
        given = factors.tolist()
        solved = [a * int(denominator) for a in given]
        for equation in echelon.tolist()[:rank]:
            pivot, *others = (k for k, a in enumerate(equation) if a)
            solved[pivot] = -sum(int(equation[k]) * given[k] for k in others)
        divisor = (math.gcd(*solved) or 1) * (1 if denominator > 0 else -1)
        return np.array([a // divisor for a in solved], object)
