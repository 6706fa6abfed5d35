"""0/1 integer programming → QUBO, after Lucas (2014)."""

from collections.abc import Hashable
from fractions import Fraction
from itertools import combinations
from typing import Any

from exact.model.solutions import Solution
from reductions.builtin._digits import pieces, pieces_for
from reductions.core.reduction import built_in
from reductions.problems.numbers.integer_program import IntegerProgram
from reductions.problems.numbers.qubo import Qubo


@built_in(
    IntegerProgram,
    Qubo,
    lambda n, m, bits: {"n": n + m * bits, "m": n + m * (n + bits) ** 2, "bits": 2 * bits + m + 5},
)
def integer_program_to_qubo(source: IntegerProgram) -> Qubo:
    """Slack bits make each row's range one value, and the row costs the square of its miss."""
    constraints = source.constraints()
    assert constraints is not None
    terms: dict[tuple[Any, Any], int | Fraction] = {(j, j): 0 for j in range(source.variables)}
    if constraints.clauses:  # a row that no choice can meet
        return Qubo(terms, -1)
    for i, row in enumerate(constraints.rows):
        weights: dict[Hashable, int] = {v - 1: a for v, a in row.terms.items()}
        weights |= {(i, j): piece for j, piece in enumerate(pieces(row.high - row.low))}
        for u, a in weights.items():
            terms[u, u] = terms.get((u, u), 0) + a * a - 2 * a * row.high
        for (u, a), (v, b) in combinations(weights.items(), 2):
            terms[u, v] = terms.get((u, v), 0) + 2 * a * b
    return Qubo(terms, -sum(row.high**2 for row in constraints.rows))


@integer_program_to_qubo.forward
def _(source: IntegerProgram, chosen: Solution) -> Solution:
    constraints, ones = source.constraints(), set[Hashable](chosen)
    assert constraints is not None
    for i, row in enumerate(constraints.rows):
        slack = row.high - sum(a for v, a in row.terms.items() if v - 1 in chosen)
        ones |= {(i, j) for j in pieces_for(slack, row.high - row.low)}
    return ones


@integer_program_to_qubo.backward
def _(source: IntegerProgram, ones: Solution) -> Solution:
    return {j for j in ones if isinstance(j, int)}
