"""Count a model's solutions: by a table of partial sums where that stays small, or one by one."""

from collections import Counter
from typing import NamedTuple

from exact import limits
from exact.budget import Undecided, spend
from exact.engines.models import decide
from exact.model.constraints import Constraints
from exact.model.model import Model
from exact.model.terms import Bit, Values
from exact.proofs.encoding import Encoding
from exact.proofs.models import Enumeration, ModelRefutation, Tabulation


class Counted(NamedTuple):
    """A way to count them again, or else every solution and a proof that there is no other."""

    total: int
    proof: Enumeration | Tabulation | ModelRefutation | None
    solutions: list[Values]


def count(model: Model, prove: bool = True) -> Counted:
    if any(v.is_real() for v in model.shown()):
        raise Undecided("solutions with real numbers cannot be counted")
    plain = model.is_determined() and all(type(v) is Bit for v in model.variables)
    if not plain and (tries := model.assignment_count()) <= limits.COUNTED_ASSIGNMENTS:
        spend(tries * (1 + len(model.requirements) / 10))
        return Counted(model.count_by_trying_all(), Enumeration(), [])
    if model.is_determined():
        constraints = Encoding(model, determined=True).constraints
        order = _order(constraints)
        if (total := _tabulate(constraints, order)) is not None:
            return Counted(total, Tabulation(order), [])
    solutions: list[Values] = []
    while (found := decide(model.excluding(solutions), prove)).witness is not None:
        solutions.append(found.witness)
        if len(solutions) > limits.LISTED_SOLUTIONS:
            raise Undecided(f"there are more than {limits.LISTED_SOLUTIONS:,} solutions to list")
    return Counted(len(solutions), found.proof, solutions)


def _order(constraints: Constraints) -> tuple[int, ...]:
    """Finish the rows that are nearly done, so that few are open at a time."""
    rows = [list(row.terms) for row in constraints.as_rows()]
    rows_of: dict[int, list[int]] = {v: [] for v in range(1, constraints.variables + 1)}
    for i, row in enumerate(rows):
        for v in row:
            rows_of[v].append(i)
    left = {i: len(row) for i, row in enumerate(rows)}
    order: dict[int, None] = {}
    opened: set[int] = set()
    for start in rows_of:
        waiting = [start]
        while waiting or opened:
            spend(len(opened) / 20)
            for v in waiting or rows[min(opened, key=lambda i: (left[i], i))]:
                if v not in order:
                    order[v] = None
                    for i in rows_of[v]:
                        left[i] -= 1
                        opened.add(i) if left[i] else opened.discard(i)
            waiting = []
    return tuple(order)


def _tabulate(constraints: Constraints, order: tuple[int, ...]) -> int | None:
    """None if the table grows too large. A state has the sums of the rows that may still fail."""
    rows = constraints.as_rows()
    if any(not row.terms for row in rows):  # an empty clause
        return 0
    least = [sum(a for a in row.terms.values() if a < 0) for row in rows]
    most = [sum(a for a in row.terms.values() if a > 0) for row in rows]
    uses: dict[int, list[tuple[int, int]]] = {v: [] for v in order}
    for i, row in enumerate(rows):
        for v, a in row.terms.items():
            uses[v].append((i, a))
    begun: set[int] = set()
    states: Counter[frozenset[tuple[int, int]]] = Counter([frozenset()])
    for v in order:
        for i, a in uses[v]:
            (most if a > 0 else least)[i] -= a
        fresh = {i: 0 for i, _ in uses[v] if i not in begun}
        begun |= fresh.keys()
        before, states = states, Counter()
        for state, ways in before.items():
            spend(0.2)
            for bit in (0, 1):
                sums = dict(state) | fresh
                for i, a in uses[v]:
                    if i not in sums:
                        continue
                    sums[i] = total = sums[i] + a * bit
                    if total + most[i] < rows[i].low or total + least[i] > rows[i].high:
                        break
                    if rows[i].low <= total + least[i] and total + most[i] <= rows[i].high:
                        del sums[i]
                else:
                    states[frozenset(sums.items())] += ways
            if len(states) > limits.COUNTING_STATES:
                return None
    return states.total()
