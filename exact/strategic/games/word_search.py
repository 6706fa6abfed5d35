"""The search for a shattered set on machine words, compiled. It is for millions of subsets."""

from collections.abc import Sequence

import numpy as np

from exact.budget import spend
from exact.numbers.vectors import Indices
from exact.proofs.compiling import compiled
from exact.proofs.words import Words, ones, rank, within


def search_words(concepts: Sequence[int], cells: list[int], size: int) -> list[int] | None:
    """`size` of the concepts that shatter every cell. Each is even enough on them already."""
    words = within(sorted(cells, key=int.bit_count), concepts)
    chosen = np.zeros(size, dtype=np.intp)
    found, tests = compiled(_search)(words, chosen)
    spend(tests * words.shape[2] / 10_000)
    return [concepts[i] for i in chosen.tolist()] if found else None


def _search(words: Words, chosen: Indices) -> tuple[bool, int]:
    """Depth first. The cells at a depth are the rows from n = roots·2^depth up to 2n.

    Small cells rule out the most concepts, so they are split first, and a choice is mostly
    given up before the large ones are touched.
    """
    roots, count, width, goal = len(words), words.shape[1] - 1, words.shape[2], len(chosen)
    cells = np.empty((roots << goal, width), dtype=np.uint64)
    cells[roots : 2 * roots] = words[:, count]
    sizes, order = np.empty(len(cells), dtype=np.intp), np.arange(len(cells))
    root_of = np.arange(len(cells)) - roots
    viable = np.empty((goal, count), dtype=np.intp)  # at each depth, the first left[depth]
    left = np.zeros(goal, dtype=np.intp)
    viable[0], left[0] = np.arange(count)[::-1], count
    depth = tests = 0
    while depth >= 0:
        if left[depth] < goal - depth:
            depth -= 1
            continue
        left[depth] -= 1
        chosen[depth] = concept = viable[depth, left[depth]]
        needed, n, first = goal - depth - 1, left[depth], roots << depth + 1
        if not needed:
            return True, tests
        source, least = depth, 1 << needed - 1
        for child in range(first, 2 * first):
            parent = order[child // 2]
            root_of[child] = root = root_of[parent]
            flip, size, kept = ~np.uint64(0) if child % 2 else np.uint64(0), 0, 0
            for j in range(width):
                cells[child, j] = cells[parent, j] & (words[root, concept, j] ^ flip)
                size += ones(cells[child, j])
            for k in range(n):
                other, inside = viable[source, k], 0
                for j in range(width):
                    inside += ones(cells[child, j] & words[root, other, j])
                viable[depth + 1, kept] = other
                kept += min(inside, size - inside) >= least
            sizes[child], tests, source, n = size, tests + n, depth + 1, kept
            if n < needed:
                break
        else:
            depth += 1
            left[depth] = n
            rank(order, sizes, first, 2 * first)
    return False, tests
