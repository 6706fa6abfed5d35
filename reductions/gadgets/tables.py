"""The proof of a gadget's table, and the table that a proof gives.

Eliminating variables gives all rows at once. A model that is too tangled for that has a
certificate for each row.
"""

import numpy as np

from exact import limits
from exact.budget import Undecided
from exact.check.base import require
from exact.check.tables import Table, can_eliminate, eliminate, table_of
from exact.model.terms import Number
from exact.proofs import notation
from exact.proofs.factors import elimination_order
from exact.proofs.gadgets import Elimination, State
from reductions.core.checking import check
from reductions.gadgets.ports import PathEnds, Ports, Row
from reductions.shapes.numbers import read_number
from reductions.shapes.shape import Fields


def _eliminable(ports: Ports, counting: bool) -> bool:
    if isinstance(ports, PathEnds) or (counting and ports.model.auxiliaries()):
        return False
    return can_eliminate(ports.model)


def find_order(ports: Ports, counting: bool = False) -> tuple[int, ...] | None:
    if not _eliminable(ports, counting):
        return None
    limit = limits.ELIMINATION_CELLS // (32 if counting else 1)
    return elimination_order(ports.model, ports.positions, limit)


def prove_table(ports: Ports, counting: bool) -> object:
    """As JSON data. Raises Undecided."""
    from reductions.core.solving import certified

    if (order := find_order(ports, counting)) is not None:
        return notation.write(Elimination(order))
    states = list(ports.states())
    if len(states) > limits.SOLVED_ROWS:
        raise Undecided(f"the gadget is too tangled for a table of {len(states):,} rows")
    rows = []
    for state in states:
        result = certified(Row(ports, state))
        rows.append([result.certificate])
        if counting and result.answer == "yes":
            cost = _cost(ports, result.facts)
            rows[-1].append(certified(Row(ports, state, cost), count=True).certificate)
    return {"rule": "rows", "rows": rows}


def checked_table(ports: Ports, proof: Fields, counting: bool) -> Table:
    """Raises Rejected."""
    if proof["rule"] != "rows":
        require(_eliminable(ports, counting), "this gadget has no table by elimination")
        order = notation.parse(Elimination, proof).order
        return eliminate(ports.model, ports.positions, order, counting)
    costs: dict[State, Number] = {}
    counts = np.zeros(ports.shape, dtype=object)
    for state, certificates in zip(ports.states(), proof["rows"], strict=True):
        facts = _confirmed(Row(ports, state), certificates[0])
        require(facts["answer"] != "unknown", "a row is left open")
        if facts["answer"] == "yes":
            costs[state] = _cost(ports, facts)
            if counting:
                counted = _confirmed(Row(ports, state, costs[state]), certificates[1])
                counts[state] = read_number(counted["count"])
    table = table_of(ports.shape, costs)
    table.counts = counts if counting else None
    return table


def _confirmed(row: Row, certificate: Fields) -> Fields:
    checked = check(row, certificate)
    require(checked, f"the row {row.ports.row(row.state)}: {checked.reason}")
    return checked.facts


def _cost(ports: Ports, facts: Fields) -> Number:
    objective = ports.model.objective
    return 0 if objective is None else -objective.sign * read_number(facts["optimum"])
