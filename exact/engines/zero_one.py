"""Decide 0/1 constraints with the engine that suits them."""

from exact.engines import knapsack, one_row, truth_table
from exact.model.constraints import Constraints
from exact.proofs.decision import Decision
from exact.proofs.zero_one import ZeroOneDecision


def solve(constraints: Constraints, prove: bool = True) -> ZeroOneDecision:
    """The witness is the set of true variables. Without `prove`, a no may lack its proof."""
    if not prove and constraints.variables <= truth_table.VARIABLES:
        true = next(truth_table.solutions(constraints), None)
        return Decision("no", "table") if true is None else Decision("yes", "table", true)
    if not constraints.clauses and len(rows := constraints.rows) in (1, 2):
        decision = one_row.solve(rows[0].positive()) if len(rows) == 1 else knapsack.solve(rows)
        if decision is not None:
            return decision
    from exact.engines import sat

    return sat.solve(constraints, prove)
