"""Cut a SAT solver's proof down to the lemmas that it uses, and delete each after its last use.

The proof is replayed to its conflict, and then undone step by step. A lemma that a later one needs
is derived again, which shows what it needs in turn. The checker trusts none of this.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from exact.budget import Undecided, spend
from exact.proofs import drat
from exact.proofs.compiling import compiled, part
from exact.proofs.drat import Cells, Clauses, Indices, Mask, Steps
from exact.proofs.propagation import (
    NO_CONFLICT,
    SET,
    SLICE,
    WORK,
    State,
    add,
    attach,
    deny,
    detach,
    new_state,
    undo,
)

_STEPS_AT_ONCE = 20_000


class _Proof(NamedTuple):
    order: Indices  # each step's clause; ~clause for a deletion
    lengths: Cells  # of the trail before each step
    needed: Mask  # by clause
    explained: Mask  # by variable: whether its reason has been marked as needed
    stack: Cells
    kept: Indices  # like `order`, from the last step back; kept[0] is how many there are


def trimmed(formula: list[list[int]], steps: Iterable[Steps]) -> Iterator[bytes]:
    """Binary DRAT. Raises Undecided if time runs out, or a step does not follow by propagation."""
    clauses, order, room = _load(chain([drat.of_clauses(formula)], steps))
    state, variables = new_state(clauses.cells, room), len(room) // 2
    proof = _Proof(
        order,
        lengths=np.zeros(len(order), np.int32),
        needed=np.zeros(len(clauses.cells), bool),
        explained=np.zeros(variables, bool),
        stack=np.zeros(variables + 1, np.int32),
        kept=np.zeros(2 * len(clauses.starts), np.int64),
    )
    step, conflict = 0, NO_CONFLICT
    while conflict == NO_CONFLICT and step < len(order):
        _pause(state)
        step, conflict = compiled(_replay)(state, proof, step)
    sound = conflict != NO_CONFLICT
    while sound and step > len(formula):
        _pause(state)
        step, sound = compiled(_retrace)(state, proof, step, len(formula))
    if not sound:
        raise Undecided("the solver's proof does not follow by unit propagation")
    kept = proof.kept[proof.kept[0] : 0 : -1]
    kept = kept[: np.flatnonzero(kept >= 0).max(initial=-1) + 1]  # no deletions at the very end
    for i in range(0, len(kept), _STEPS_AT_ONCE):
        spend(0)
        yield _written(clauses, kept[i : i + _STEPS_AT_ONCE])


def _pause(state: State) -> None:
    spend(0)
    state.counters[WORK] = 0


def _load(batches: Iterable[Steps]) -> tuple[Clauses, Indices, Indices]:
    """The clauses that are added, the steps, and the room that the watches need."""
    ledger, cells, order = drat.Ledger(), bytearray(), []
    for steps in batches:
        spend(0)
        numbers = ledger.enter(steps)
        order.append(np.where(steps.deletes, ~numbers, numbers)[numbers >= 0])
        cells += steps.clauses.picked(np.flatnonzero(~steps.deletes)).cells.data
    clauses, numbers = drat.clauses_in(np.frombuffer(cells, np.int32)), np.concatenate(order)
    starts = clauses.starts[np.maximum(numbers, ~numbers)]
    places = np.where(numbers < 0, ~starts, starts)
    room = np.zeros((clauses.cells.max() | 1) + 1, np.int64)
    compiled(_measure_room)(clauses.cells, places, room)
    return clauses, places, room


def _written(clauses: Clauses, order: Indices) -> bytes:
    chosen = clauses.picked(np.searchsorted(clauses.starts, np.maximum(order, ~order)))
    # Sorted literals pack better. Less 1, the closing 0 wraps round and stays last.
    keys = np.sort(chosen.sort_keys() - 1 + (chosen.cells == 0) * 2**32) + 1
    return drat.to_binary(Steps(Clauses(keys.astype(np.int32), chosen.starts), order < 0))


def _measure_room(cells: Cells, order: Indices, room: Indices) -> None:
    now = np.zeros_like(room)
    for clause in order:
        k = max(clause, ~clause)
        while cells[k] != 0:
            now[cells[k]] += 1 if clause >= 0 else -1
            room[cells[k]] = max(room[cells[k]], now[cells[k]])
            k += 1


def _replay(state: State, proof: _Proof, step: int) -> tuple[int, int]:
    """Take steps unchecked, for a slice of work. Returns the next one, and any conflict."""
    while step < len(proof.order) and state.counters[WORK] < SLICE:
        clause, proof.lengths[step] = proof.order[step], state.counters[SET]
        step += 1
        if clause < 0:
            detach(state, ~clause)
            continue
        conflict = add(state, clause)
        if conflict != NO_CONFLICT:
            _explain(state, proof, conflict)
            return step, conflict
    return step, NO_CONFLICT


def _retrace(state: State, proof: _Proof, step: int, given: int) -> tuple[int, bool]:
    """Undo steps for a slice of work. Returns how many are left, and whether all went well."""
    while step > given and state.counters[WORK] < SLICE:
        step -= 1
        clause = proof.order[step]
        if clause < 0:
            attach(state, ~clause)
            continue
        detach(state, clause)
        _forget(state, proof, proof.lengths[step])
        if proof.needed[clause]:
            conflict = deny(state, clause, 0)
            if conflict == NO_CONFLICT:
                return step, False
            _explain(state, proof, conflict)
            _forget(state, proof, proof.lengths[step])
            _keep(proof, clause)
    return step, True


@part
def _keep(proof: _Proof, entry: int) -> None:
    proof.kept[0] += 1
    proof.kept[proof.kept[0]] = entry


@part
def _forget(state: State, proof: _Proof, length: int) -> None:
    for i in range(length, state.counters[SET]):
        proof.explained[state.trail[i] >> 1] = False
    undo(state, length)


@part
def _explain(state: State, proof: _Proof, conflict: int) -> None:
    """Mark the clauses that led to the conflict. One that is new here has had its last use."""
    proof.stack[0], height = conflict, 1
    while height:
        height -= 1
        k = proof.stack[height]
        if k < 0:  # an assumption
            continue
        if not proof.needed[k]:
            proof.needed[k] = True
            _keep(proof, ~k)
        while state.cells[k] != 0:
            variable = state.cells[k] >> 1
            if not proof.explained[variable]:
                proof.explained[variable] = True
                proof.stack[height] = state.reason[variable]
                height += 1
            k += 1
