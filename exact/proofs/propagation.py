"""Unit propagation with two watched literals, written so that Numba can compile it.

A literal is its code in `drat.py`, so its negation is `literal ^ 1`. A clause is the place of its
first literal in `cells`, and is watched by its first two. The closing 0 is a false literal.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from exact.proofs.compiling import part
from exact.proofs.drat import Cells, Indices

TRUE, OPEN, FALSE = 1, 0, -1
NO_CONFLICT, ASSUMED = -1, -2  # in place of a clause
SET, PROPAGATED, WORK = range(3)  # the counters: two lengths of the trail, and watches visited
SLICE = 500_000  # work, after which a kernel returns so that the clock can be read


class State(NamedTuple):
    cells: Cells
    truth: NDArray[np.int8]  # by literal
    trail: Cells  # the true literals, in order
    place: Cells  # on the trail, by variable
    reason: Cells  # the clause that set it, by variable
    watches: Cells  # pairs: a clause, and a literal whose truth spares a look at it
    first: Indices  # where a literal's watches start
    last: Indices  # and where they end
    counters: Indices


def new_state(cells: Cells, room: Indices) -> State:
    """`room` has, for both literals of each variable, the most clauses that hold it at once."""
    truth = np.zeros(len(room), np.int8)
    truth[0] = FALSE
    trail, place, reason = (np.zeros(len(room) // 2, np.int32) for _ in range(3))
    room = np.concatenate([[0], room[1:]])
    first = 2 * (np.cumsum(room) - room)
    watches, counters = np.empty(2 * room.sum(), np.int32), np.zeros(3, np.int64)
    return State(cells, truth, trail, place, reason, watches, first, first.copy(), counters)


@part
def assign(state: State, literal: int, reason: int) -> None:
    state.truth[literal], state.truth[literal ^ 1] = TRUE, FALSE
    state.reason[literal >> 1], state.place[literal >> 1] = reason, state.counters[SET]
    state.trail[state.counters[SET]] = literal
    state.counters[SET] += 1


@part
def undo(state: State, length: int) -> None:
    """Back to a moment when the trail had this length, and all of it was propagated."""
    for i in range(length, state.counters[SET]):
        state.truth[state.trail[i]] = state.truth[state.trail[i] ^ 1] = OPEN
    state.counters[SET] = state.counters[PROPAGATED] = length


@part
def attach(state: State, clause: int) -> None:
    """Watch two literals that are not false, or else those that became false last."""
    cells, truth = state.cells, state.truth
    if cells[clause] == 0 or cells[clause + 1] == 0:
        return
    for slot in range(clause, clause + 2):
        best, k = slot, slot + 1
        while truth[cells[best]] == FALSE and cells[k] != 0:
            later = state.place[cells[k] >> 1] > state.place[cells[best] >> 1]
            if truth[cells[k]] != FALSE or later:
                best = k
            k += 1
        cells[slot], cells[best] = cells[best], cells[slot]
    for side in range(2):
        end = state.last[cells[clause + side]]
        state.watches[end], state.watches[end + 1] = clause, cells[clause + 1 - side]
        state.last[cells[clause + side]] = end + 2
    state.counters[WORK] += 10


@part
def detach(state: State, clause: int) -> None:
    cells, watches = state.cells, state.watches
    if cells[clause] == 0 or cells[clause + 1] == 0:
        return
    for slot in range(clause, clause + 2):
        literal = cells[slot]
        end = i = state.last[literal] - 2
        while watches[i] != clause:
            i -= 2
        watches[i], watches[i + 1] = watches[end], watches[end + 1]
        state.last[literal] = end
        state.counters[WORK] += (end - i) // 4


@part
def propagate(state: State) -> int:
    """Returns a clause whose literals are all false, or NO_CONFLICT."""
    cells, truth, watches, last = state.cells, state.truth, state.watches, state.last
    counters, conflict = state.counters, NO_CONFLICT
    while conflict == NO_CONFLICT and counters[PROPAGATED] < counters[SET]:
        false = state.trail[counters[PROPAGATED]] ^ 1
        counters[PROPAGATED] += 1
        i, end = state.first[false], last[false]
        counters[WORK] += 2 + (end - i) // 2
        while i < end:
            if truth[watches[i + 1]] == TRUE:
                i += 2
                continue
            clause = watches[i]
            other = cells[clause] ^ cells[clause + 1] ^ false
            if truth[other] != TRUE:
                k = clause + 2
                while cells[k] != 0 and truth[cells[k]] == FALSE:
                    k += 1
                if cells[k] != 0:  # this literal takes over the watch
                    literal = cells[k]
                    cells[clause], cells[clause + 1], cells[k] = other, literal, false
                    watches[last[literal]], watches[last[literal] + 1] = clause, other
                    last[literal] += 2
                    end -= 2
                    watches[i], watches[i + 1] = watches[end], watches[end + 1]
                    continue
                if truth[other] == FALSE:
                    conflict = clause
                    break
                assign(state, other, clause)
            watches[i + 1] = other
            i += 2
        last[false] = end
    return conflict


@part
def add(state: State, clause: int) -> int:
    """Take the clause as true. Returns a conflict, or NO_CONFLICT."""
    attach(state, clause)
    literal = state.cells[clause]
    if state.truth[literal] == FALSE:
        return clause
    if state.truth[literal] == OPEN and state.truth[state.cells[clause + 1]] == FALSE:
        assign(state, literal, clause)
        return propagate(state)
    return NO_CONFLICT


@part
def deny(state: State, clause: int, but: int) -> int:
    """Assume the clause's literals false, but for one. Returns a conflict, or NO_CONFLICT."""
    k = clause
    while state.cells[k] != 0:
        literal = state.cells[k]
        if literal != but and state.truth[literal] == TRUE:
            return int(state.reason[literal >> 1])
        if literal != but and state.truth[literal] == OPEN:
            assign(state, literal ^ 1, ASSUMED)
        k += 1
    return propagate(state)
