"""3-SAT → Subset Sum, after Cormen, Leiserson, Rivest and Stein (2009)."""

from exact.model.solutions import Solution
from reductions.builtin._digits import literal_numbers
from reductions.core.reduction import built_in
from reductions.problems.logic.three_sat import ThreeSat
from reductions.problems.numbers.subset_sum import SubsetSum
from reductions.shapes.formulas import assignment


@built_in(ThreeSat, SubsetSum, lambda n, m: {"n": 2 * n + 2 * m, "bits": 3 * n + 3 * m})
def three_sat_to_subset_sum(source: ThreeSat) -> SubsetSum:
    """In base 8, a digit for each variable that must be 1, and for each clause that must be 3.

    Two slack numbers can add to a clause's digit, so one of its literals must as well.
    """
    numbers, target = literal_numbers(source.variables, 3)
    slack = []
    for position, clause in enumerate(source.clauses, source.variables):
        digit = 1 << 3 * position
        for literal in set(clause):
            numbers[literal] += digit
        slack += [digit, digit]
        target += 3 * digit
    return SubsetSum([*numbers.values(), *slack], target)


@three_sat_to_subset_sum.forward
def _(source: ThreeSat, literals: Solution) -> set[int]:
    true = set(literals)
    chosen = {2 * abs(v) - 2 + (v < 0) for v in true}
    for position, clause in enumerate(source.clauses, source.variables):
        chosen.update(range(2 * position, 2 * position + 3 - len(true.intersection(clause))))
    return chosen


@three_sat_to_subset_sum.backward
def _(source: ThreeSat, chosen: Solution) -> list[int]:
    return assignment(source.variables, {i // 2 + 1 for i in chosen if i % 2 == 0})
