"""Proofs that 0/1 constraints have no solution."""

import numpy as np

from exact import limits
from exact.check.base import index, require
from exact.check.branching import check_branching
from exact.check.cliques import check_colourings
from exact.check.drat import check_drat
from exact.check.halves import check_halves
from exact.errors import Rejected
from exact.model.constraints import Constraints, Linear
from exact.proofs.branching import NO_REALS, Branching, Reals
from exact.proofs.cliques import Colourings
from exact.proofs.cnf import Cnf
from exact.proofs.zero_one import Bitset, Drat, Halves, Knapsack, Refutation, Residues


def check_infeasible(constraints: Constraints, proof: Refutation, reals: Reals = NO_REALS) -> None:
    if isinstance(proof, Branching):
        check_branching(constraints, reals, proof)
        return
    rows = constraints.rows
    require(rows or isinstance(proof, Drat), "there is no row to refute")
    match proof:
        case Drat():
            check_drat(Cnf(constraints), proof)
        case Residues(modulus):
            _residues(rows[0].positive(), modulus)
        case Bitset():
            _bitset(rows[0].positive())
        case Knapsack(k, (first, second)):
            require(abs(first) == abs(second) == 1, "a sign is not ±1")
            _knapsack(rows[index(k, 2)].times(first).positive(), rows[1 - k].times(second))
        case Halves():
            row = rows[0].positive()
            require(row.high - row.low < 64, "the row's range is too wide to enumerate")
            for target in range(row.low, row.high + 1):
                check_halves(list(row.terms.values()), target)
        case Colourings():
            check_colourings(constraints, proof)
        case _:
            raise Rejected("unknown rule")


def _residues(row: Linear, modulus: int) -> None:
    require(modulus >= 1, "the modulus must be at least 1")
    require(row.low == row.high, "residues refute only an equation")
    steps = [a % modulus for a in row.terms.values() if a % modulus]
    require(modulus <= 4096 or not steps, "the modulus is too large to enumerate")
    reached = {0}
    for a in steps:
        reached |= {(s + a) % modulus for s in reached}
    require(row.low % modulus not in reached, "the target's residue can be reached")


def _bitset(row: Linear) -> None:
    require(row.high < limits.BITSET, "the sums are too large for a bitset")
    reached, mask = 1, (2 << row.high) - 1
    for a in row.terms.values():
        if a <= row.high:
            reached = (reached | reached << a) & mask
    require(not reached >> row.low, "some subset meets the row")


def _knapsack(weights: Linear, values: Linear) -> None:
    """No choice that meets `weights` brings `values` up to its lower bound."""
    require(0 <= weights.low <= weights.high < limits.TABLE, "the sums do not fit a table")
    require(sum(map(abs, values.terms.values())) < 2**60, "the values do not fit a table")
    gains, never = dict(values.terms), -(2**62)
    best = np.full(weights.high + 1, never, dtype=np.int64)
    best[0] = 0
    for v, a in weights.terms.items():
        gain = gains.pop(abs(v), 0)
        inside, outside = (gain, 0) if v > 0 else (0, gain)
        before, best = best, best + outside
        if a <= weights.high:
            np.maximum(best[a:], before[:-a] + inside, out=best[a:])
    most = int(best[weights.low :].max())
    weightless = sum(gain for gain in gains.values() if gain > 0)
    require(most < never // 2 or most + weightless < values.low, "some subset meets both rows")
