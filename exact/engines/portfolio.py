"""Which engines suit constraints of this structure, and in what shares."""

from collections.abc import Sequence

from exact import limits
from exact.engines import cliques
from exact.engines.alternation import Search, advance, alongside, interleaved
from exact.errors import InputError
from exact.model.constraints import Constraints, Linear
from exact.proofs.branching import Reals, Tally
from exact.proofs.zero_one import ZeroOneDecision

_LONG, _SHORT = 30_000, 5000  # the work of a turn
_SMALL = 20  # bits, up to which SAT tends to finish before HiGHS is imported


def solve(constraints: Constraints, reals: Reals, integers: Sequence[Tally]) -> ZeroOneDecision:
    """SAT takes turns with a search, and the likelier of the two starts. A no has a proof."""
    graph = None if reals.rows else cliques.graph_of(constraints)
    search = None
    if _suits_branching(constraints, reals):
        search = branching(constraints, reals, integers)
    if graph is not None:
        colouring = cliques.search(graph)
        search = interleaved(colouring, search, _SHORT / _LONG, _LONG) if search else colouring
    if search is None:
        return _by_sat(constraints)

    if constraints.variables <= _SMALL and not reals.rows:
        turn, search_turn = _SHORT, _LONG
    elif reals.rows or (_is_arithmetic(constraints) if graph is None else not graph.grouped):
        turn, search_turn = _SHORT, _LONG
        if (decision := advance(search, _LONG)) is not None:
            return decision
    else:
        turn, search_turn = _LONG, _SHORT
    try:
        return alongside(lambda: _by_sat(constraints), turn, search, search_turn)
    except InputError:  # SAT's adders pass the limit on clauses, which the search does not need
        if (decision := advance(search)) is None:
            raise
        return decision


def branching(constraints: Constraints, reals: Reals, integers: Sequence[Tally]) -> Search:
    from exact.engines import branch_and_bound  # HiGHS loads only once its turn comes

    yield from branch_and_bound.search(constraints, reals, integers)


def _by_sat(constraints: Constraints) -> ZeroOneDecision:
    from exact.engines import sat

    return sat.solve(constraints)


def _suits_branching(constraints: Constraints, reals: Reals) -> bool:
    """The linear relaxation says nothing of clauses alone, or of one row alone."""
    rows = len(constraints.rows) + len(reals.rows)
    height, width = rows + len(constraints.clauses), constraints.variables + len(reals.spans)
    if not (rows and constraints.variables and all(constraints.clauses)):
        return False
    return height > 1 and height * width <= limits.MATRIX_CELLS


def _is_arithmetic(constraints: Constraints) -> bool:
    """Whether a budget or a goal makes these hard, and not logic, where SAT is at home."""
    gates = sum(len(clause) > 2 and min(clause) < 0 < max(clause) for clause in constraints.clauses)
    return 4 * gates <= len(constraints.clauses) and any(map(_is_budget, constraints.rows))


def _is_budget(row: Linear) -> bool:
    """An inequality that says more than a clause or "at most one" does."""
    row = row.positive()
    total = sum(row.terms.values())
    return row.low < row.high and 1 < max(row.low, total - row.high) < total - 1
