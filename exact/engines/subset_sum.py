"""Subset sum over positive integers: by residues, by a bitset, or by meeting in the middle."""

import heapq
import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from exact.budget import spend

# Sums are kept modulo this prime, so that doubled sums fit an int64. Each hit is checked exactly.
_PRIME = 2**61 - 1
_TABLE_ITEMS = 48  # two tables of 2^24 sums take 256 MiB together


def obstruction(numbers: list[int], target: int) -> int | None:
    """A modulus at which no subset reaches the target, if the gcd or a small one will do."""
    divisor = math.gcd(*numbers)
    if target % divisor:
        return divisor
    for modulus in range(3, 65) if len(numbers) > 30 else ():
        everything, reached = (1 << modulus) - 1, 1
        for a in numbers:
            turned = reached << a % modulus
            reached = (reached | turned | turned >> modulus) & everything
            if reached == everything:
                break
        if not reached >> target % modulus & 1:
            return modulus
    return None


def by_bitset(numbers: list[int], target: int) -> list[int] | None:
    """The chosen indices. Halving the list recovers them without storing a table per number."""
    if not target or len(numbers) == 1:
        return [] if not target else [0] if numbers[0] == target else None
    half = len(numbers) // 2
    up, down, mask = 1, 1 << target, (2 << target) - 1
    for i, a in enumerate(numbers):
        spend(target / 200_000)
        if a > target:
            continue
        if i < half:
            up = (up | up << a) & mask
        else:
            down |= down >> a
    middle = (up & down).bit_length() - 1
    if middle < 0:
        return None
    left, right = by_bitset(numbers[:half], middle), by_bitset(numbers[half:], target - middle)
    return (left or []) + [half + i for i in right or []]


def by_halves(numbers: list[int], target: int, table: int = _TABLE_ITEMS) -> list[int] | None:
    """Horowitz and Sahni's method on the `table` least numbers, for each subset of the others.

    The first subset tried leaves the tables about half their sum, where solutions are densest.
    """
    order = sorted(range(len(numbers)), key=numbers.__getitem__)
    if sum(numbers) == 2 * target:
        order.pop()  # a solution's complement is one too, so one number can stay out
    inner, outer = order[:table], order[table:]
    aim, start = target - sum(numbers[i] for i in inner) // 2, 0
    for bit, i in reversed(list(enumerate(outer))):
        if numbers[i] < aim + numbers[outer[0]] // 2:
            aim, start = aim - numbers[i], start | 1 << bit
    small = [numbers[i] for i in inner]
    for flips in range(2 ** len(outer)):
        chosen = _members(outer, start ^ flips)
        found = _meet(small, target - sum(numbers[i] for i in chosen))
        if found is not None:
            return chosen + [inner[i] for i in found]
    return None


def by_differencing(numbers: list[int], target: int, table: int) -> list[int] | None:
    """A guess for many numbers; None says nothing.

    Karmarkar and Karp put the two greatest on opposite sides, which leaves their difference. The
    last `table` differences are small, so meeting in the middle is likely to balance them.
    """
    excess = sum(numbers) - 2 * target
    heap = [(-a, i) for i, a in enumerate([*numbers, abs(excess)])]
    heapq.heapify(heap)
    opposed = []
    while len(heap) > table:
        (a, i), (b, j) = heapq.heappop(heap), heapq.heappop(heap)
        heapq.heappush(heap, (a - b, i))
        opposed.append((i, j))
    rest = [-a for a, _ in heap]
    if (found := by_halves(rest, sum(rest) // 2)) is None:
        return None
    side = {i: k in found for k, (_, i) in enumerate(heap)}
    for i, j in reversed(opposed):
        side[j] = not side[i]
    return [i for i in range(len(numbers)) if (side[i] == side[len(numbers)]) == (excess >= 0)]


def _members(items: Iterable[int], mask: int) -> list[int]:
    return [item for bit, item in enumerate(items) if mask >> bit & 1]


def _fill(sums: NDArray[np.int64], start: int, numbers: list[int], wraps: bool) -> None:
    """sums[mask] = start + the numbers in mask."""
    sums[0] = start % _PRIME if wraps else start
    for bit, a in enumerate(numbers):
        upper = sums[1 << bit : 2 << bit]
        np.add(sums[: 1 << bit], a % _PRIME if wraps else a, out=upper)
        if wraps:
            np.remainder(upper, _PRIME, out=upper)


def _meet(numbers: list[int], target: int) -> list[int] | None:
    half = len(numbers) // 2
    size, total = 1 << half, sum(numbers)
    spend(1 + size / 200)
    if not 0 <= target <= total:
        return None
    both = np.empty(size + (1 << len(numbers) - half), dtype=np.int64)

    def fill() -> None:
        _fill(both[:size], 0, numbers[:half], total >= _PRIME)
        _fill(both[size:], target, [-a for a in numbers[half:]], total >= _PRIME)

    # The last bit tells the sides apart. One sort then puts a match next to its partner.
    fill()
    both <<= 1
    both[size:] |= 1
    both.sort()
    matches: list[int] = []
    for begin in range(0, len(both), 1 << 16):
        block = both[begin : begin + (1 << 16) + 1]
        matches += (block[1:][(block[1:] ^ block[:-1]) == 1] >> 1).tolist()
        if matches and total < _PRIME:
            break
    if matches:
        fill()
    for value in matches:
        masks = np.flatnonzero(both == value)
        for left in masks[masks < size]:
            for right in masks[masks >= size]:
                spend()
                chosen = _members(range(len(numbers)), int(left) | int(right - size) << half)
                if sum(numbers[i] for i in chosen) == target:
                    return chosen
    return None
