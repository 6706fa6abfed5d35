"""Certificates for models: a solution, a refutation, and a count."""

from collections import Counter
from collections.abc import Sequence

from exact import limits
from exact.check.base import require
from exact.check.zero_one import check_infeasible
from exact.errors import Rejected
from exact.model.constraints import Linear
from exact.model.model import Model
from exact.model.solutions import Solution, write
from exact.model.terms import Number, Values
from exact.proofs.encoding import Encoding
from exact.proofs.models import ModelRefutation, Relaxation, Tabulation


def check_solution(model: Model, solution: Solution, auxiliary: Sequence[Number]) -> Values:
    values, hidden = write(model.solution, solution), model.auxiliaries()
    if values is None:
        raise Rejected("the witness is not a solution")
    require(len(auxiliary) == len(hidden), "each auxiliary variable needs one value")
    values.update(zip(hidden, auxiliary, strict=True))
    require(model.satisfied_by(values), "the witness is not a solution")
    return values


def check_refutation(model: Model, proof: ModelRefutation) -> None:
    relaxation = Relaxation(model)
    relaxation.add_hints(proof.clique, proof.cuts, proof.sums)
    check_infeasible(relaxation.constraints, proof.core, relaxation.reals)


def check_listing(model: Model, rows: Sequence[Sequence[Number]], proof: ModelRefutation) -> int:
    """The number of solutions, from the values of all variables in each."""
    solutions = [Values(zip(model.variables, row, strict=True)) for row in rows]
    require(all(map(model.satisfied_by, solutions)), "a listed solution is not one")
    check_refutation(model.excluding(solutions), proof)
    shown = model.shown()
    return len({tuple(values[v] for v in shown) for values in solutions})


def check_tabulation(model: Model, proof: Tabulation) -> int:
    """The number of solutions. Assignments that leave the same rows to meet go together."""
    require(model.is_determined(), "this model's solutions must be listed")
    constraints = Encoding(model, determined=True).constraints
    every = list(range(1, constraints.variables + 1))
    require(sorted(proof.order) == every, "its order is for other variables")
    rows = constraints.as_rows()
    if not all(row.terms or row.holds(()) for row in rows):
        return 0
    rows_with: dict[int, list[int]] = {v: [] for v in proof.order}
    for i, row in enumerate(rows):
        for v in row.terms:
            rows_with[v].append(i)
    unset = [dict(row.terms) for row in rows]
    ways: Counter[tuple[tuple[int, int], ...]] = Counter([()])  # by (row, its sum so far)
    for v in proof.order:
        starting = {i: 0 for i in rows_with[v] if len(unset[i]) == len(rows[i].terms)}
        steps = [(i, unset[i].pop(v), *_reach(unset[i])) for i in rows_with[v]]
        earlier, ways = ways, Counter()
        for state, number in earlier.items():
            for bit in (0, 1):
                sums = {**dict(state), **starting}
                if all(_advance(sums, i, rows[i], a * bit, *reach) for i, a, *reach in steps):
                    ways[tuple(sorted(sums.items()))] += number
            require(len(ways) <= limits.COUNTING_STATES, "the table is too large")
    return ways.total()


def _reach(weights: dict[int, int]) -> tuple[int, int]:
    return sum(min(a, 0) for a in weights.values()), sum(max(a, 0) for a in weights.values())


def _advance(sums: dict[int, int], i: int, row: Linear, gain: int, down: int, up: int) -> bool:
    """Whether the row can still hold. It is forgotten once it cannot fail."""
    if i not in sums:
        return True
    total = sums.pop(i) + gain
    if total + down < row.low or total + up > row.high:
        sums[i] = total
    return total + up >= row.low and total + down <= row.high
