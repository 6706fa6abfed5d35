"""No subset has a given sum, by meeting in the middle."""

import numpy as np
from numpy.typing import NDArray

from exact import limits
from exact.check.base import require

_MODULUS = 2**61 - 31  # any modulus is sound; one with no pattern keeps false hits rare


def _sums(numbers: list[int]) -> NDArray[np.int64]:
    """sums[mask], modulo _MODULUS, so nothing can overflow."""
    sums = np.zeros(1 << len(numbers), dtype=np.int64)
    for bit, a in enumerate(numbers):
        sums[1 << bit : 2 << bit] = (sums[: 1 << bit] + a % _MODULUS) % _MODULUS
    return sums


def _total(numbers: list[int], mask: int) -> int:
    return sum(a for bit, a in enumerate(numbers) if mask >> bit & 1)


def check_halves(numbers: list[int], target: int) -> None:
    require(len(numbers) <= limits.HALVED_ITEMS, "too many numbers to enumerate")
    if sum(numbers) == 2 * target:
        numbers = numbers[1:]  # a solution or its complement leaves the first number out
    half = min(len(numbers) // 2, 24)
    left, right, rest = numbers[:half], numbers[half : 2 * half], numbers[2 * half :]
    have, negated = _sums(left), _sums([-a for a in right])
    ordered = np.sort(have)
    for mask in range(1 << len(rest)):
        remaining = target - _total(rest, mask)
        need = negated + remaining % _MODULUS
        need %= _MODULUS
        need.sort()
        for block in np.array_split(need, 1 + len(need) // 2**16):
            found = ordered[np.searchsorted(ordered, block) % len(ordered)]
            for hit in set(block[found == block].tolist()):
                lefts = {_total(left, m) for m in np.flatnonzero(have == hit).tolist()}
                for m in np.flatnonzero(negated == (hit - remaining) % _MODULUS).tolist():
                    require(remaining - _total(right, m) not in lefts, "some subset meets the row")
