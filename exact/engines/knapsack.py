"""Two rows by dynamic programming: the best value for each sum of small weights."""

from itertools import product

import numpy as np

from exact import limits
from exact.budget import spend
from exact.model.constraints import Linear
from exact.proofs.decision import Decision
from exact.proofs.zero_one import Knapsack, ZeroOneDecision

_CHOICES = 2**31  # bits, kept to recover the solution


def solve(rows: list[Linear]) -> ZeroOneDecision | None:
    """None unless one row's sums fit a table, and the other is bounded on one side only."""
    ways = [
        (k, signs, rows[k].times(signs[0]).positive(), rows[1 - k].times(signs[1]))
        for k, signs in product((0, 1), product((1, -1), (1, -1)))
    ]
    for k, signs, weights, values in sorted(ways, key=lambda way: way[2].high):
        one_sided = values.high >= sum(a for a in values.terms.values() if a > 0)
        fits = weights.high < limits.TABLE and weights.high * len(weights.terms) < _CHOICES
        if one_sided and fits and sum(map(abs, values.terms.values())) < 2**60:
            if (true := _best_choice(weights, values)) is not None:
                return Decision("yes", "knapsack", true)
            return Decision("no", "knapsack", proof=Knapsack(k, signs))
    return None


def _best_choice(weights: Linear, values: Linear) -> set[int] | None:
    """True variables that meet both rows. `weights` is over literals."""
    best = np.full(weights.high + 1, -(2**62), dtype=np.int64)
    best[0] = 0
    taken = {}
    for v, a in weights.terms.items():
        spend(weights.high / 20_000)
        if a <= weights.high:
            richer = best[:-a] + values.terms.get(abs(v), 0) * (1 if v > 0 else -1)
            taken[v] = np.packbits(richer > best[a:], bitorder="little")
            np.maximum(best[a:], richer, out=best[a:])
    total = weights.low + int(best[weights.low :].argmax())
    if best[total] < -(2**61):
        return None
    chosen = set()
    for v, bits in reversed(taken.items()):
        if (rest := total - weights.terms[v]) >= 0 and bits[rest // 8] >> rest % 8 & 1:
            chosen.add(v)
            total = rest
    true = {abs(v) for v in weights.terms if (v in chosen) == (v > 0)}
    true |= {v for v, a in values.terms.items() if a > 0 and not {v, -v} & weights.terms.keys()}
    return true if values.holds(true) else None
