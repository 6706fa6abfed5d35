"""Look for a solution by flipping one bit at a time. It never says no.

Each row has a weight, which grows while the row is broken, so the search cannot stay in a local
minimum.
"""

import random
from itertools import count

import numpy as np

from exact.engines.alternation import Search
from exact.engines.row_matrix import Mask, RowMatrix, true_variables
from exact.proofs.decision import Decision

_TABU = 3
_NEARLY = 1e-9


def search(matrix: RowMatrix, start: Mask) -> Search:
    """For a program with no reals. Rows are scaled so that one flip changes them by at most 1."""
    root, n = matrix.root(), matrix.bits
    ends = [(i, side) for i in range(len(matrix.rows)) for side in (1, -1) if matrix.binds(i, side)]
    rows, sides = np.array(ends).T
    gains = matrix.scaled[rows] * sides[:, None]
    needs = (
        np.where(sides > 0, root.lows[rows], -root.highs[rows])
        / np.array(matrix.scales, object)[rows]
    )
    ones, rng = start.copy(), random.Random(0)
    slacks = gains @ ones - needs.astype(float)
    gains *= 1 - 2 * ones  # from here on, what flipping each bit adds to each row
    weights, flipped_at = np.ones(len(rows)), np.full(n, -n - _TABU)
    for step in count():
        broken = np.flatnonzero(slacks < -_NEARLY)
        if not len(broken):
            if not matrix.broken(ones, root):
                yield Decision("yes", "local search", true_variables(ones))
            return
        helpful = np.flatnonzero(gains[broken[rng.randrange(len(broken))]] > 0)
        if not len(helpful):
            return
        rested = helpful[flipped_at[helpful] < step - _TABU]
        options = rested if len(rested) else helpful
        scores = weights @ np.minimum(slacks[:, None] + gains[:, options], 0)
        j = options[(scores - flipped_at[options] / (10 * (step + n))).argmax()]  # oldest of equals
        slacks += gains[:, j]
        gains[:, j] *= -1
        ones[j], flipped_at[j] = not ones[j], step
        weights[broken] += slacks[broken] < -_NEARLY
        yield 1 + len(rows) * len(options) / 8000
