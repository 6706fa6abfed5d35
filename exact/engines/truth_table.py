"""Every solution of constraints on a few variables, from one bit for each assignment."""

from collections.abc import Iterator
from functools import cache, lru_cache

from exact.budget import spend
from exact.model.constraints import Constraints

VARIABLES = 12


@cache
def literal_masks(n: int) -> list[int]:
    """Where each literal is true, with −v at the index −v. Index 0 is everywhere."""
    everywhere = (1 << (1 << n)) - 1
    true = [everywhere // ((1 << (1 << j)) + 1) << (1 << j) for j in range(n)]
    return [everywhere, *true, *(everywhere ^ table for table in reversed(true))]


@lru_cache(maxsize=1024)
def _row(n: int, terms: tuple[tuple[int, int], ...], low: int, high: int) -> int:
    literals = literal_masks(n)
    where = {0: literals[0]}  # by the sum so far
    for v, a in terms:
        before, where = where, {total: table & literals[-v] for total, table in where.items()}
        for total, table in before.items():
            where[total + a] = where.get(total + a, 0) | table & literals[v]
    return sum(table for total, table in where.items() if low <= total <= high)


def solutions(constraints: Constraints) -> Iterator[set[int]]:
    """The sets of true variables."""
    n = constraints.variables
    spend(n)
    literals = literal_masks(n)
    table = literals[0]
    for clause in constraints.clauses:
        met = 0
        for v in clause:
            met |= literals[v]
        table &= met
    for row in constraints.rows:
        table &= _row(n, tuple(row.terms.items()), row.low, row.high)
    while table:
        assignment = (table & -table).bit_length() - 1
        yield {j + 1 for j in range(n) if assignment >> j & 1}
        table &= table - 1
