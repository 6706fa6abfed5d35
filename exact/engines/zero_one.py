"""Decide 0/1 constraints with the engine that suits them."""

import math
from collections.abc import Sequence

from exact import limits
from exact.engines import knapsack, portfolio, subset_sum, truth_table
from exact.engines.alternation import advance
from exact.model.constraints import Constraints, Linear
from exact.proofs.branching import NO_REALS, Reals, Tally
from exact.proofs.decision import Decision
from exact.proofs.zero_one import Bitset, Halves, Residues, ZeroOneDecision

_QUICK_ITEMS = 36  # meeting in the middle takes milliseconds up to here
_WINDOW = 16
_QUICK_TABLE = 200  # work


def solve(
    constraints: Constraints,
    prove: bool = True,
    reals: Reals = NO_REALS,
    integers: Sequence[Tally] = (),
) -> ZeroOneDecision:
    """The witness is the set of true variables. Without `prove`, a no may lack its proof.

    A no may draw on `reals`, but a yes does not vouch for them. `integers` only guides a search.
    """
    if not prove and constraints.variables <= truth_table.VARIABLES:
        true = next(truth_table.solutions(constraints), None)
        return Decision("no", "table") if true is None else Decision("yes", "table", true)
    if not (constraints.clauses or reals.rows) and len(rows := constraints.rows) in (1, 2):
        decision = _one_row(rows[0].positive()) if len(rows) == 1 else _two_rows(constraints, prove)
        if decision is not None:
            return decision
    if prove:
        return portfolio.solve(constraints, reals, integers)
    from exact.engines import sat

    return sat.solve(constraints, prove)


def _two_rows(constraints: Constraints, prove: bool) -> ZeroOneDecision | None:
    """Before a large table is filled, branch and bound gets as much work as that would take."""
    work = knapsack.work(constraints.rows) if prove else 0
    if _QUICK_TABLE < work < math.inf:
        search = portfolio.branching(constraints, NO_REALS, ())
        if (decision := advance(search, work)) is not None:
            return decision
    return knapsack.solve(constraints.rows)


def _one_row(row: Linear) -> ZeroOneDecision | None:
    """None where SAT is the better engine."""
    numbers, n = list(row.terms.values()), len(row.terms)
    if row.high - row.low >= _WINDOW:
        return None
    targets = range(row.low, row.high + 1)
    if len(targets) == 1 and (modulus := subset_sum.obstruction(numbers, row.low)):
        return Decision("no", "residues", proof=Residues(modulus))
    # Numbers that are mostly zero bits come from digit gadgets, whose adders propagate well.
    ones = sum(a.bit_count() for a in numbers)
    sparse = 4 * ones < sum(a.bit_length() for a in numbers)
    bitset = row.high < limits.BITSET and n * row.high < 1000 * 2 ** min(n // 2, 40)
    if n > _QUICK_ITEMS and (not bitset or n * row.high > 2**28):
        if sparse and not bitset:
            return None
        # Many numbers of few bits nearly always have a solution.
        for table in range(24, 33 if bitset else min(n - 6, 49), 4):
            if (found := subset_sum.by_differencing(numbers, row.low, table)) is not None:
                return _yes(row, found, "differencing")
        if n > limits.HALVED_ITEMS and not bitset:
            return None
    engine = subset_sum.by_bitset if bitset else subset_sum.by_halves
    route = "bitset" if bitset else "meet in the middle"
    for target in targets:
        if (found := engine(numbers, target)) is not None:
            return _yes(row, found, route)
    return Decision("no", route, proof=Bitset() if bitset else Halves())


def _yes(row: Linear, chosen: list[int], route: str) -> ZeroOneDecision:
    taken = set(chosen)
    true = {abs(v) for i, v in enumerate(row.terms) if (i in taken) == (v > 0)}
    return Decision("yes", route, true)
