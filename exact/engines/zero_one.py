"""Decide 0/1 constraints with the engine that suits them."""

import math
from collections.abc import Sequence

from exact.engines import knapsack, one_row, portfolio, truth_table
from exact.engines.alternation import advance
from exact.model.constraints import Constraints
from exact.proofs.branching import NO_REALS, Reals, Tally
from exact.proofs.decision import Decision
from exact.proofs.zero_one import ZeroOneDecision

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
        decision = (
            one_row.solve(rows[0].positive()) if len(rows) == 1 else _two_rows(constraints, prove)
        )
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
