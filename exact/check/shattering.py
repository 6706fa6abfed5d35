"""No larger set is shattered: the checker's own search, compiled once it proves long."""

from contextlib import suppress
from math import comb

import numpy as np

from exact.budget import Budget, Undecided, spend
from exact.proofs.compiling import compiled
from exact.proofs.words import Words, ones, rank, within

_PLAIN_WORK = 50_000  # about as long as loading Numba
_COMPILED_SUBSETS = 10**7  # for one call, which cannot be interrupted


def balanced(masks: list[int], cells: list[int], size: int) -> list[int]:
    """Half of the 2^size labellings in each cell must fall on each side of a member."""
    return [
        mask
        for mask in masks
        if all(
            min((c & mask).bit_count(), (c & ~mask).bit_count()) >= 2 ** (size - 1) for c in cells
        )
    ]


def any_shattered(masks: list[int], everyone: int, size: int) -> bool:
    # Lopsided members fail soonest, so they go first.
    masks = sorted(masks, key=lambda mask: min(mask.bit_count(), (everyone ^ mask).bit_count()))
    with suppress(Undecided), Budget(work=_PLAIN_WORK):
        return _extends([everyone], masks, size, 0)
    return _extends([everyone], masks, size, _COMPILED_SUBSETS)


def _extends(cells: list[int], masks: list[int], size: int, compiled_subsets: int) -> bool:
    if not size:
        return True
    spend(len(masks) * len(cells) / 20)
    masks = balanced(masks, cells, size)
    if 0 < comb(len(masks), size) <= compiled_subsets:
        return bool(compiled(_extends_words)(within(cells, masks), size))
    for i, mask in enumerate(masks):
        if len(masks) - i < size:
            break
        halves = [c & side for c in cells for side in (mask, ~mask)]
        if _extends(halves, masks[i + 1 :], size - 1, compiled_subsets):
            return True
    return False


def _extends_words(words: Words, size: int) -> bool:
    """`_extends` for balanced masks, with a stack. Each level has twice the cells of the last.

    A cell is part of one given cell, its home, and is written on that one's bits.
    """
    given, masks, width = words.shape[0], words.shape[1] - 1, words.shape[2]
    cells = np.empty((given << size, width), dtype=np.uint64)
    home, counts = np.zeros(len(cells), dtype=np.intp), np.zeros(len(cells), dtype=np.intp)
    for c in range(given):
        cells[given + c], home[given + c] = words[c, masks], c
    rising = np.arange(len(cells))  # a level's cells from small to large, which only saves time
    # A level's masks yet to try are members[level, :waiting[level]], the last one first.
    members, waiting = np.empty((size, masks), dtype=np.intp), np.full(size, masks)
    members[0] = masks - 1 - np.arange(masks)
    level = 0
    while 0 <= level < size - 1:
        more = size - level - 1
        if waiting[level] <= more:
            level -= 1
            continue
        waiting[level] = alive = waiting[level] - 1
        mask = members[level, alive]
        for place in range(alive):
            members[level + 1, place] = members[level, place]
        begin = c = given << level + 1
        while c < 2 * begin and alive >= more:
            halved, whole = rising[c // 2], 0
            home[c] = at = home[halved]
            for k in range(width):
                side = words[at, mask, k] if c % 2 else ~words[at, mask, k]
                cells[c, k] = cells[halved, k] & side
                whole += ones(cells[c, k])
            tried, alive = alive, 0
            for place in range(tried):
                members[level + 1, alive] = member = members[level + 1, place]
                inside = 0
                for k in range(width):
                    inside += ones(cells[c, k] & words[at, member, k])
                alive += 2 * min(inside, whole - inside) >= 1 << more
            counts[c] = whole
            c += 1
        if alive >= more:
            rank(rising, counts, begin, c)
            level += 1
            waiting[level] = alive
    return level >= 0
