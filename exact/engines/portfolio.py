"""Which engines suit constraints of this structure, and in what shares."""

from collections.abc import Sequence

from exact import limits
from exact.engines import cliques
from exact.engines.alternation import Search, advance, alongside, interleaved
from exact.errors import InputError
from exact.model.constraints import Constraints, Linear
from exact.proofs.branching import Reals, Tally
from exact.proofs.zero_one import ZeroOneDecision

_LONG, _SHORT = 30_000, 10_000  # the work of a turn
_BRANCHING_SHARE = 0.15  # beside the clique search
_SMALL = 20  # bits, up to which SAT tends to finish before HiGHS is imported


def solve(constraints: Constraints, reals: Reals, integers: Sequence[Tally]) -> ZeroOneDecision:
    """SAT takes turns with a search, and the likelier of the two starts. A no has a proof."""
    graph = None if reals.rows else cliques.graph_of(constraints)
    suited = _suits_branching(constraints, reals)
    search = branching(constraints, reals, integers)
    if graph is not None:
        others = search if suited else iter(())
        search = interleaved(cliques.search(graph), others, _BRANCHING_SHARE, lead=_LONG)
        leads = not graph.grouped
    elif suited:
        leads = bool(reals.rows) or _is_arithmetic(constraints)
    else:
        return _by_sat(constraints)

    small = constraints.variables <= _SMALL and not reals.rows
    if leads and not small and (decision := advance(search, _LONG)) is not None:
        return decision
    turn, search_turn = (_SHORT, _LONG) if leads else (_LONG, _SHORT)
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
    clauses, rows = constraints.clauses, constraints.rows
    gates = sum(len(clause) > 2 and min(clause) < 0 < max(clause) for clause in clauses)
    gates += sum(map(_is_conditional, rows))
    return 4 * gates <= len(clauses) + len(rows) and any(map(_is_budget, rows))


def _is_conditional(row: Linear) -> bool:
    """Whether one literal has just the weight to meet it, as when "or" joins two inequalities."""
    row = row.positive()
    need = max(row.low, sum(row.terms.values()) - row.high)
    return need > 1 and need == max(row.terms.values())


def _is_budget(row: Linear) -> bool:
    """An inequality that says more than a clause or "at most one" does."""
    row = row.positive()
    total = sum(row.terms.values())
    return row.low < row.high and 1 < max(row.low, total - row.high) < total - 1
