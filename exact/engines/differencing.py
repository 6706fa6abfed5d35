"""A guess at subset sum for many numbers, where solutions are plentiful. None says nothing.

With |Σ − 2·target| as one more number, the task is to give signs that add up to 0. Karmarkar and
Karp replace two numbers by their difference. Wagner's tree does the same with lists: of all
differences between two lists of L signed sums, the least L are about L times smaller.
"""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from exact.budget import spend
from exact.engines.halves import runs
from exact.numbers.vectors import Floats, Indices

_LIST_BITS = range(8, 22)  # lists of 2^21 sums take about 1 GiB
_FEWEST = 24
_MOST_TRIES = 32
_LUCK = 1  # bits by which a try may be expected to fall short


def by_differencing(numbers: list[int], target: int, effort: float) -> list[int] | None:
    """The chosen indices. `effort` bounds how many sums are listed in all."""
    excess = sum(numbers) - 2 * target
    opposed, stages = _differenced([*numbers, abs(excess)])
    rng = Random(0)
    for cost, length, rest in sorted(_plans(stages))[:_MOST_TRIES]:
        if (effort := effort - cost) < 0:
            break
        rest = rng.sample(rest, len(rest))
        tree = _tree(rest, length, last=True)
        if tree.values[0] == 0:
            sign = dict(tree.signs(0, 1))
            for i, j in reversed(opposed[: len(numbers) + 1 - len(rest)]):
                sign[j] = -sign[i]
            side = sign[len(numbers)] if excess >= 0 else -sign[len(numbers)]
            return [i for i in range(len(numbers)) if sign[i] == side]
    return None


Named = list[tuple[int, int]]  # each number with its index


def _differenced(numbers: list[int]) -> tuple[list[tuple[int, int]], list[Named]]:
    """The pairs that are put on opposite sides, in order; and what is left at several stages."""
    heap = [(-a, i) for i, a in enumerate(numbers)]
    heapq.heapify(heap)
    opposed, stages = [], []
    due = len(heap)
    while len(heap) > _FEWEST:
        spend(0.05)
        (a, i), (b, j) = heapq.heappop(heap), heapq.heappop(heap)
        # Lists cannot cancel a number that dwarfs the others, so that one is worn down first.
        if len(heap) + 2 <= due and -a <= -2 * b:
            stages.append([(-value, k) for value, k in [(a, i), (b, j), *heap]])
            due = len(heap) * 2 // 3
        heapq.heappush(heap, (a - b, i))
        opposed.append((i, j))
    return opposed, [*stages, [(-value, k) for value, k in heap]]


def _plans(stages: list[Named]) -> Iterator[tuple[float, int, Named]]:
    """The cost, the length of the lists and the numbers, for each try that may succeed."""
    for rest in stages:
        bits = max(rest)[0].bit_length()
        for list_bits in _LIST_BITS:
            # Each level of the tree cancels `list_bits` bits, and the last twice as many.
            leaves = len(rest) / list_bits
            reach = min(list_bits * (math.log2(leaves) + 1), len(rest))
            if reach + _LUCK >= bits:
                for attempt in range(1, 5):  # repeats come after somewhat longer lists
                    yield attempt * leaves * 2**list_bits, 2**list_bits, rest


@dataclass
class _Sums:
    """Sizes of signed sums, in rising order, with the way that each was made."""

    values: NDArray[np.int64 | np.object_]
    index: int = -1  # of a lone number
    parts: "tuple[tuple[_Sums, NDArray[np.int32], NDArray[np.int8]], ...]" = ()

    def signs(self, k: int, sign: int) -> Iterator[tuple[int, int]]:
        """Each number's index and its sign in sign·values[k]."""
        if not self.parts:
            yield self.index, sign
        for part, places, factors in self.parts:
            yield from part.signs(places[k], sign * int(factors[k]))


def _tree(numbers: Named, length: int, last: bool = False) -> _Sums:
    """About `length` of the least signed sums. The last merge needs only its very least."""
    if len(numbers) == 1:
        return _Sums(np.array([numbers[0][0]], dtype=object), numbers[0][1])
    middle = len(numbers) // 2
    first, second = _tree(numbers[:middle], length), _tree(numbers[middle:], length)
    spend(1 + (len(first.values) + len(second.values)) / 50)
    fits = int(first.values[-1]) + int(second.values[-1]) < 2**63
    x, y = (part.values.astype(np.int64 if fits else object) for part in (first, second))
    y = np.concatenate([-y[::-1], y])
    i, j = _near_pairs(x.astype(float), y.astype(float), 64 if last else length)
    gaps = x[i] - y[j]
    order = np.argsort(abs(gaps.astype(float)))
    i, j, gaps = i[order], j[order] - len(second.values), gaps[order]
    sign = np.where(gaps < 0, -1, 1).astype(np.int8)
    parts = (
        (first, i.astype(np.int32), sign),
        (second, np.where(j < 0, ~j, j).astype(np.int32), np.where(j < 0, sign, -sign)),
    )
    first.values = second.values = np.empty(0, dtype=np.int64)  # only their history is needed
    return _Sums(abs(gaps), parts=parts)


def _near_pairs(x: Floats, y: Floats, count: int) -> tuple[Indices, Indices]:
    """Roughly the `count` nearest pairs from two rising lists, and at least one."""
    if len(x) * len(y) <= count:
        return np.repeat(np.arange(len(x)), len(y)), np.tile(np.arange(len(y)), len(x))
    radius = max(x[-1], y[-1]) * count / (len(x) * len(y))
    for _ in range(8):
        starts = np.searchsorted(y, x - radius)
        lengths = np.searchsorted(y, x + radius, side="right") - starts
        if count / 2 <= (found := int(lengths.sum())) <= count * 3 // 2:
            break
        radius *= count / max(found, 1)
    if not found:
        return np.zeros(1, dtype=np.intp), np.full(1, len(y) - 1)
    # Equal sums can make far too many pairs at any radius.
    lengths = np.diff(np.minimum(lengths.cumsum(), 2 * count), prepend=0)
    return np.repeat(np.arange(len(x)), lengths), runs(starts, lengths)
