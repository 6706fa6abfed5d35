"""Digit gadgets for Subset Sum: each constraint is one digit, wide enough never to carry.

Digits are whole numbers of bits. A binary adder then sees the constraints apart, and SAT solves
the result about as fast as the source; in base 10 it does not.
"""

from typing import Any

from exact.model.constraints import Constraints
from reductions.core.reduction import built_in
from reductions.problems import IntegerProgram, SubsetSum, ThreeSat


def _literal_numbers(variables: int, base_bits: int) -> tuple[dict[int, int], int]:
    """A number for v and one for ¬v that share a digit, and the target that takes one of each."""
    digits = [1 << base_bits * i for i in range(variables)]
    return {s * v: digit for v, digit in enumerate(digits, 1) for s in (1, -1)}, sum(digits)


@built_in(ThreeSat, SubsetSum, lambda n, m: {"n": 2 * n + 2 * m, "bits": 3 * n + 3 * m})
def three_sat_to_subset_sum(source: ThreeSat) -> SubsetSum:
    """In base 8, a digit for each variable that must be 1, and for each clause that must be 3.

    Two slack numbers can add to a clause's digit, so one of its literals must as well.
    """
    numbers, target = _literal_numbers(source.variables, 3)
    slack = []
    for position, clause in enumerate(source.clauses, source.variables):
        digit = 1 << 3 * position
        for literal in set(clause):
            numbers[literal] += digit
        slack += [digit, digit]
        target += 3 * digit
    return SubsetSum([*numbers.values(), *slack], target)


@three_sat_to_subset_sum.forward
def _(source: ThreeSat, literals: Any) -> set[int]:
    true = set(literals)
    chosen = {2 * abs(v) - 2 + (v < 0) for v in true}
    for position, clause in enumerate(source.clauses, source.variables):
        chosen.update(range(2 * position, 2 * position + 3 - len(true.intersection(clause))))
    return chosen


@three_sat_to_subset_sum.backward
def _(source: ThreeSat, chosen: Any) -> list[int]:
    return source.decode({i // 2 + 1 for i in chosen if i % 2 == 0})


@built_in(
    IntegerProgram,
    SubsetSum,
    lambda n, m, bits: {"n": 2 * n + m * bits, "bits": 2 * n + m * (bits + 1) + 1},
)
def integer_program_to_subset_sum(source: IntegerProgram) -> SubsetSum:
    """A digit for each variable and for each row. Slack numbers make a row's range one value."""
    constraints: Constraints = source.constraints()
    if constraints.clauses:  # a row that no choice can meet
        return SubsetSum([], 1)
    numbers, target = _literal_numbers(source.variables, 2)
    shift, slack = 2 * source.variables, []
    for row in (row.positive() for row in constraints.rows):
        for literal, weight in row.terms.items():
            numbers[literal] += weight << shift
        target += row.high << shift
        room, piece = row.high - row.low, 1
        while room:
            slack.append(min(piece, room) << shift)
            room, piece = room - min(piece, room), 2 * piece
        shift += sum(row.terms.values()).bit_length() + 1
    return SubsetSum([*numbers.values(), *slack], target)


@integer_program_to_subset_sum.backward
def _(source: IntegerProgram, chosen: Any) -> set[int]:
    return {i for i in source.ground() if 2 * i in chosen}
