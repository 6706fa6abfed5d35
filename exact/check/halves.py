"""No subset has a given sum: a sum of one half never equals what the other half leaves.

The two halves are compared modulo a large number, a stretch of residues at a time, so that
neither is ever held whole. Residues that agree are then compared exactly.
"""

import numpy as np
from numpy.typing import NDArray

from exact import limits
from exact.budget import spend
from exact.check.base import require

_MODULUS = 2**61 - 31  # any modulus is sound; one with no pattern keeps false hits rare
_STRETCH = 2**17  # residues to hold at once
_ROW_ITEMS = 11


def check_halves(numbers: list[int], target: int, stretch: int = _STRETCH) -> None:
    require(len(numbers) <= limits.HALVED_ITEMS, "too many numbers to enumerate")
    if sum(numbers) == 2 * target:
        numbers = numbers[1:]  # a solution or its complement leaves the first number out
    half = len(numbers) // 2
    have, need = _Grid(0, numbers[:half]), _Grid(target, [-a for a in numbers[half:]])
    done, width = 0, _MODULUS
    while done < _MODULUS:
        end = min(done + width, _MODULUS)
        ours, theirs = have.ahead(end), need.ahead(end)
        count = int(ours.sum() + theirs.sum())
        spend(min(count, stretch) / 400)
        if ours.any() and theirs.any():
            if count > stretch and width > 1:
                width //= 2
                continue
            for residue in _common(have.listed(ours), need.listed(theirs)):
                disjoint = have.exactly(residue).isdisjoint(need.exactly(residue))
                require(disjoint, "some subset meets the row")
        have.passed += ours
        need.passed += theirs
        done = end
        if 3 * count < stretch:
            width *= 2


def _common(first: NDArray[np.int64], second: NDArray[np.int64]) -> list[int]:
    """Sorted together, with a last bit for the side, a common value is 2v and then 2v + 1."""
    merged = np.concatenate([2 * first, 2 * second + 1])
    merged.sort()
    before = merged[np.flatnonzero(np.diff(merged) == 1)]
    return [value // 2 for value in before.tolist() if value % 2 == 0]


def _residues(start: int, numbers: list[int]) -> NDArray[np.int64]:
    """Of start + the numbers in each mask. Reducing at each step, nothing can overflow."""
    sums = np.array([start % _MODULUS], dtype=np.int64)
    for a in numbers:
        sums = np.concatenate([sums, (sums + a % _MODULUS) % _MODULUS])
    return sums


def _totals(numbers: list[int], masks: NDArray[np.bool_]) -> set[int]:
    return {
        sum(a for bit, a in enumerate(numbers) if mask >> bit & 1)
        for mask in np.flatnonzero(masks).tolist()
    }


class _Grid:
    """The residues of start + any subset, as row + column. Each row is read from left to right.

    Each column stands twice, once less the modulus. Of the two sums with a row, just one lies in
    [0, modulus), and it is the residue.
    """

    def __init__(self, start: int, numbers: list[int]) -> None:
        few = min(len(numbers) // 2, _ROW_ITEMS)
        self.start, self.few, self.many = start, numbers[:few], numbers[few:]
        self.row_of, self.column_of = _residues(start, self.few), _residues(0, self.many)
        self.rows, columns = np.unique(self.row_of), np.unique(self.column_of)
        self.columns = np.concatenate([columns - _MODULUS, columns])
        self.passed = np.searchsorted(self.columns, -self.rows)

    def ahead(self, end: int) -> NDArray[np.intp]:
        """How many more residues each row has below `end`."""
        return np.searchsorted(self.columns, end - self.rows) - self.passed

    def listed(self, counts: NDArray[np.intp]) -> NDArray[np.int64]:
        """The next `counts` residues of each row."""
        earlier = np.cumsum(counts) - counts
        places = np.arange(counts.sum()) + (self.passed - earlier).repeat(counts)
        return np.asarray(self.rows.repeat(counts) + self.columns[places])

    def exactly(self, residue: int) -> set[int]:
        """The true sums that have this residue."""
        sums = set()
        for row in self.rows[np.isin(residue - self.rows, self.columns)].tolist():
            spend(len(self.column_of) / 400)
            firsts = _totals(self.few, self.row_of == row)
            seconds = _totals(self.many, self.column_of == (residue - row) % _MODULUS)
            sums |= {self.start + a + b for a in firsts for b in seconds}
        return sums
