"""Two rows by dynamic programming: the best value for each sum of small weights."""

import math
from itertools import product

import numpy as np

from exact import limits
from exact.budget import spend
from exact.model.constraints import Linear
from exact.proofs.decision import Decision
from exact.proofs.zero_one import Knapsack, ZeroOneDecision

_CHOICES = 2**31  # bits, kept to recover the solution
_SUMS_PER_WORK = 20_000


def solve(rows: list[Linear]) -> ZeroOneDecision | None:
    """None unless one row's sums fit a table, and the other is bounded on one side only."""
    if (way := _smallest_table(rows)) is None:
        return None
    proof, weights, values = way
    if (true := _best_choice(weights, values)) is not None:
        return Decision("yes", "knapsack", true)
    return Decision("no", "knapsack", proof=proof)


def work(rows: list[Linear]) -> float:
    """What `solve` would spend. Infinite if it does not apply."""
    way = _smallest_table(rows)
    return math.inf if way is None else len(way[1].terms) * way[1].high / _SUMS_PER_WORK


def _smallest_table(rows: list[Linear]) -> tuple[Knapsack, Linear, Linear] | None:
    """How to read the rows, then the weights and the values."""
    ways = [(k, sign, rows[k].times(sign).positive()) for k, sign in product((0, 1), (1, -1))]
    for k, sign, weights in sorted(ways, key=lambda way: way[2].high):
        if weights.high >= limits.TABLE or weights.high * len(weights.terms) >= _CHOICES:
            continue
        for side in (1, -1):
            values = rows[1 - k].times(side)
            one_sided = values.high >= sum(a for a in values.terms.values() if a > 0)
            if one_sided and sum(map(abs, values.terms.values())) < 2**60:
                return Knapsack(k, (sign, side)), weights, values
    return None


def _best_choice(weights: Linear, values: Linear) -> set[int] | None:
    """True variables that meet both rows. `weights` is over literals."""
    best = np.full(weights.high + 1, -(2**62), dtype=np.int64)
    best[0] = 0
    taken = {}
    for v, a in weights.terms.items():
        spend(weights.high / _SUMS_PER_WORK)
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
