"""Check a DRAT proof forwards, a batch at a time, holding only the clauses that are not deleted.

The formula at any moment is those clauses, and a unit clause for each literal that propagation has
set. Such a unit stays when its reason is deleted, and so it counts against a RAT step.
"""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from exact import limits
from exact.budget import spend
from exact.check.base import require
from exact.errors import Rejected
from exact.proofs import drat
from exact.proofs.cnf import Cnf
from exact.proofs.compiling import compiled, interpreted, part
from exact.proofs.drat import Indices, Mask, Steps
from exact.proofs.propagation import (
    FALSE,
    NO_CONFLICT,
    OPEN,
    PROPAGATED,
    SET,
    SLICE,
    TRUE,
    WORK,
    State,
    add,
    deny,
    detach,
    new_state,
    undo,
)
from exact.proofs.zero_one import Drat

_GOING, _REFUTED, _WRONG = range(3)
# Up to this much work, plain Python is done before Numba would have loaded.
SMALL_WORK = 1_000_000


def check_drat(cnf: Cnf, proof: Drat) -> None:
    """A certificate's proof, in which every step follows by unit propagation."""
    text = drat.of_text(["\n".join(proof.lines).encode()])
    check_steps(cnf, chain(text, drat.of_binary(drat.unpack(proof.packed))), extended=False)


def check_steps(cnf: Cnf, proof: Iterable[Steps], extended: bool) -> None:
    """`extended` allows RAT steps and new variables. The empty clause need not be stated."""
    checker = _Checker(extended)
    if checker.refutes(drat.of_clauses(cnf.clauses), given=True):
        return
    for steps in proof:
        known = extended or steps.clauses.cells.max() // 2 <= cnf.variables
        require(known, "the proof has a variable of its own")
        if checker.refutes(steps, given=False):
            return
    raise Rejected("the DRAT proof does not refute the constraints: it ends with no conflict")


class _Checker:
    def __init__(self, extended: bool) -> None:
        self.extended, self.ledger = extended, drat.Ledger()
        self.clauses = drat.of_clauses([]).clauses
        self.numbers = np.zeros(0, np.int64)  # the ledger's, for those clauses
        self.units = np.zeros(0, np.int32)
        self.work = self.steps_done = 0

    def refutes(self, steps: Steps, given: bool) -> bool:
        """Take the steps, and check them unless they are `given`."""
        old, entered = len(self.numbers), self.ledger.enter(steps)
        added = np.flatnonzero(~steps.deletes)
        numbers = np.concatenate([self.numbers, entered[added]])
        clauses = drat.clauses_in(
            np.concatenate([self.clauses.cells, steps.clauses.picked(added).cells])
        )
        limits.at_most(limits.PROOF_BYTES, len(clauses.cells), "the number of literals in use")
        # The watches are laid out afresh, so the old clauses are added again first.
        effective = np.flatnonzero(entered >= 0)
        order = np.concatenate([np.arange(old), np.searchsorted(numbers, entered[effective])])
        deletes = np.concatenate([np.zeros(old, bool), steps.deletes[effective]])
        alive, trusted = np.zeros(len(numbers), bool), len(order) if given else old
        state = self._state(clauses.cells)
        step, status = 0, _GOING
        expected = 5 * len(clauses.cells) + (0 if given else 20 * len(steps.clauses.cells))
        while status == _GOING and step < len(order):
            spend(0)
            large = max(self.work, expected) > SMALL_WORK
            state.counters[WORK] = 0
            step, status = (compiled if large else interpreted)(_follow)(
                state, clauses.starts, alive, order, deletes, step, trusted, self.extended
            )
            self.work += int(state.counters[WORK])
        if status == _WRONG:
            place = self.steps_done + effective[step - old] + 1
            cause = f"step {place} does not follow"
            raise Rejected(f"the DRAT proof does not refute the constraints: {cause}")
        self.steps_done += 0 if given else len(entered)
        self.clauses, self.numbers = clauses.picked(np.flatnonzero(alive)), numbers[alive]
        self.units = state.trail[: state.counters[SET]]
        return status == _REFUTED

    def _state(self, cells: drat.Cells) -> State:
        greatest = max(cells.max(initial=0), self.units.max(initial=0))
        state = new_state(cells, np.bincount(cells, minlength=(greatest | 1) + 1))
        state.truth[self.units], state.truth[self.units ^ 1] = TRUE, FALSE
        state.trail[: len(self.units)] = self.units
        state.counters[SET] = state.counters[PROPAGATED] = len(self.units)
        return state


def _follow(
    state: State,
    starts: Indices,
    alive: Mask,
    order: Indices,
    deletes: Mask,
    step: int,
    trusted: int,
    extended: bool,
) -> tuple[int, int]:
    """Go on from `step` for a slice of work. Steps before `trusted` need no check."""
    while step < len(order) and state.counters[WORK] < SLICE:
        clause = starts[order[step]]
        if deletes[step]:
            detach(state, clause)
        elif step >= trusted and not _is_redundant(state, starts, alive, clause, extended):
            return step, _WRONG
        elif add(state, clause) != NO_CONFLICT:
            return step, _REFUTED
        alive[order[step]] = not deletes[step]
        step += 1
    return step, _GOING


@part
def _is_redundant(state: State, starts: Indices, alive: Mask, clause: int, extended: bool) -> bool:
    """Denying the clause gives a conflict (RUP), or it is a RAT on its first literal."""
    length, pivot = state.counters[SET], state.cells[clause]
    # A false pivot would resolve with its unit, and give the clause back.
    may_resolve = extended and state.truth[pivot] == OPEN
    redundant = deny(state, clause, 0) != NO_CONFLICT
    if may_resolve and not redundant:
        redundant = _resolvents_follow(state, starts, alive, pivot ^ 1)
    undo(state, length)
    return redundant


@part
def _resolvents_follow(state: State, starts: Indices, alive: Mask, literal: int) -> bool:
    """Whether, for each clause with this literal, denying its others too gives a conflict."""
    length = state.counters[SET]
    state.counters[WORK] += len(state.cells) // 4
    for number in range(len(alive)):
        if not alive[number]:
            continue
        for k in range(starts[number], starts[number + 1]):
            if state.cells[k] == literal:
                if deny(state, starts[number], literal) == NO_CONFLICT:
                    return False
                undo(state, length)
                break
    return True
