"""0/1 Integer Programming → Subset Sum (folklore)."""

from exact.model.solutions import Solution
from reductions.builtin._digits import literal_numbers, pieces, pieces_for
from reductions.core.reduction import built_in
from reductions.problems.numbers.integer_program import IntegerProgram
from reductions.problems.numbers.subset_sum import SubsetSum


@built_in(
    IntegerProgram,
    SubsetSum,
    lambda n, m, bits: {"n": 2 * n + m * bits, "bits": 2 * n + m * (bits + 1) + 1},
)
def integer_program_to_subset_sum(source: IntegerProgram) -> SubsetSum:
    """A digit for each variable and for each row. Slack numbers make a row's range one value."""
    constraints = source.constraints()
    assert constraints is not None
    if constraints.clauses:  # a row that no choice can meet
        return SubsetSum([], 1)
    numbers, target = literal_numbers(source.variables, 2)
    shift, slack = 2 * source.variables, []
    for row in (row.positive() for row in constraints.rows):
        for literal, weight in row.terms.items():
            numbers[literal] += weight << shift
        target += row.high << shift
        slack += [piece << shift for piece in pieces(row.high - row.low)]
        shift += sum(row.terms.values()).bit_length() + 1
    return SubsetSum([*numbers.values(), *slack], target)


@integer_program_to_subset_sum.forward
def _(source: IntegerProgram, ones: Solution) -> set[int]:
    constraints = source.constraints()
    assert constraints is not None
    chosen = {2 * i + (i not in ones) for i in range(source.variables)}
    first = 2 * source.variables
    for row in (row.positive() for row in constraints.rows):
        total = sum(a for v, a in row.terms.items() if (abs(v) - 1 in ones) == (v > 0))
        chosen |= {first + j for j in pieces_for(row.high - total, row.high - row.low)}
        first += len(pieces(row.high - row.low))
    return chosen


@integer_program_to_subset_sum.backward
def _(source: IntegerProgram, chosen: Solution) -> set[int]:
    return {i for i in range(source.variables) if 2 * i in chosen}
