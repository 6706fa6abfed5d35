"""Subset sum by meeting in the middle, in time 2^(n/2) and little memory.

Horowitz and Sahni match the sums of one half against what the other half leaves of the target.
As Schroeppel and Shamir saw, a half's sums need not be stored: each is a sum from two shorter
lists, and those that fall in a window of values can be listed on their own.
"""

from collections.abc import Iterator
from itertools import islice
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from exact.budget import spend
from exact.numbers.vectors import Indices

# A sum's *key* is twice its residue, plus 1 in the second half. One sort then puts a match next
# to its partner. Any modulus is sound, since each match is tested exactly. This one has no
# pattern in its bits, and 32 residues add up within an int64.
Keys: TypeAlias = NDArray[np.int64]
_MODULUS = 271_828_182_845_904_523
_WINDOW = 2**17  # keys that are sorted at once; they stay in the processor's cache
_SHORT_ITEMS = 11
_NOTHING: Keys = np.zeros(1, dtype=np.int64)  # the keys of no numbers


def by_halves(numbers: list[int], target: int, window: int = _WINDOW) -> list[int] | None:
    """The chosen indices, or None if no subset has this sum. For up to 64 numbers."""
    total = sum(numbers)
    if not 0 <= target <= total:
        return None
    if total == 2 * target:
        numbers = numbers[:-1]  # a solution's complement is one too, so one number can stay out
    middle = len(numbers) // 2
    whole = 2**middle + 2 ** (len(numbers) - middle) <= window
    short = 0 if whole else min(middle // 2, _SHORT_ITEMS)
    first = _Half(numbers[:middle], 0, short, tag=0)
    # What a subset leaves of the target is a start plus the subset's complement.
    second = _Half(numbers[middle:], target - sum(numbers[middle:]), short, tag=1)
    for keys in [_whole(first, second)] if whole else _windows(first, second, window):
        spend(1 + len(keys) / 400)
        keys.sort()
        for match in keys[:-1][(keys[1:] ^ keys[:-1]) == 1]:
            if (masks := _equal_sums(first, second, int(match))) is not None:
                mask = masks[0] | ~masks[1] << middle
                return [i for i in range(len(numbers)) if mask >> i & 1]
    return None


def runs(starts: Indices, lengths: Indices) -> Indices:
    """The indices of several runs, one after another.

    >>> runs(np.array([5, 0, 2]), np.array([2, 0, 3])).tolist()
    [5, 6, 2, 3, 4]
    """
    indices = np.repeat(starts - lengths.cumsum() + lengths, lengths)
    indices += np.arange(len(indices))
    return indices


def _keys(numbers: list[int], start: int) -> Keys:
    """keys[mask] is for start + the numbers in mask."""
    sums = np.empty(1 << len(numbers), dtype=np.int64)
    sums[0] = start % _MODULUS
    for bit, a in enumerate(numbers):
        np.add(sums[: 1 << bit], a % _MODULUS, out=sums[1 << bit : 2 << bit])
    if start % _MODULUS + sum([a % _MODULUS for a in numbers]) >= _MODULUS:
        sums -= sums // _MODULUS * _MODULUS  # NumPy divides much faster than it takes remainders
    sums <<= 1
    return sums


class _Half:
    """start + a subset of the numbers. Its key is a long list's key plus a short list's."""

    def __init__(self, numbers: list[int], start: int, short: int, tag: int) -> None:
        self.numbers, self.start, self.tag = numbers, start, tag
        self.split = len(numbers) - short
        self.long = _keys(numbers[: self.split], start)
        self.short = _keys(numbers[self.split :], 0) if short else _NOTHING

    def sums_with(self, key: int) -> Iterator[tuple[int, int]]:
        """Each exact sum that has this even key, with its mask."""
        wanted = (key - self.short) % (2 * _MODULUS)
        present = np.flatnonzero(np.isin(wanted, self.long)) if len(wanted) > 1 else [0]
        for high in present:
            for low in np.flatnonzero(self.long == wanted[high]):
                spend(0.2)
                mask = int(low) | int(high) << self.split
                chosen = (a for bit, a in enumerate(self.numbers) if mask >> bit & 1)
                yield self.start + sum(chosen), mask


def _equal_sums(first: _Half, second: _Half, key: int) -> tuple[int, int] | None:
    # A great many subsets may share a sum, and the first on each side nearly always settles it.
    for most in (1, None):
        masks = dict(islice(first.sums_with(key), most))
        for value, mask in islice(second.sums_with(key), most):
            if value in masks:
                return masks[value], mask
    return None


class _Ordered:
    """A half's keys by value. A *cut* says where each short key's run reaches some value."""

    def __init__(self, half: _Half) -> None:
        distinct = _distinct(half.long)
        # With a copy one period lower, adding a short key needs no reduction.
        self.long = np.concatenate([distinct - 2 * _MODULUS, distinct])
        self.short = _distinct(half.short)[::-1] + half.tag

    def cut(self, key: int) -> Indices:
        return np.searchsorted(self.long, key - self.short)

    def between(self, low: Indices, high: Indices) -> Keys:
        keys = self.long.take(runs(low, high - low))
        keys += np.repeat(self.short, high - low)
        return keys


def _distinct(keys: Keys) -> Keys:
    ordered = np.sort(keys)  # np.unique hashes, which is slower
    return ordered[np.r_[True, ordered[1:] != ordered[:-1]]]


def _whole(first: _Half, second: _Half) -> Keys:
    keys = np.concatenate([first.long, second.long])
    keys[len(first.long) :] += 1
    return keys


def _windows(first: _Half, second: _Half, window: int) -> Iterator[Keys]:
    """The keys of both halves, for one range of residues after another.

    A range is halved until it fits. One residue has at most one key for each short key, so
    memory is bounded however unevenly the sums lie.
    """
    halves = _Ordered(first), _Ordered(second)
    low, starts = 0, [half.cut(0) for half in halves]
    ends = [(_MODULUS, [half.cut(2 * _MODULUS) for half in halves])]
    while ends:
        high, stops = ends[-1]
        sizes = [int((stop - start).sum()) for start, stop in zip(starts, stops, strict=True)]
        if all(sizes) and sum(sizes) > window and high - low > 1:
            spend(0.2)
            middle = (low + high) // 2
            ends.append((middle, [half.cut(2 * middle) for half in halves]))
            continue
        if all(sizes):
            yield np.concatenate(list(map(_Ordered.between, halves, starts, stops)))
        low, starts = ends.pop()
