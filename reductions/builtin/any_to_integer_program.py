"""A problem that states itself as 0/1 constraints is an integer program already."""

from typing import Any

from reductions import problems
from reductions.core.reduction import Reduction, built_in
from reductions.problems import IntegerProgram, Problem
from reductions.problems.numbers.integer_program import Row


def _program(source: Problem) -> IntegerProgram:
    """The problem's own 0/1 constraints, with each clause as a row."""
    constraints = source.constraints()
    assert constraints is not None
    rows: list[Row] = [
        ({v - 1: a for v, a in row.terms.items()}, row.low, row.high)
        for row in constraints.as_rows()
    ]
    return IntegerProgram(constraints.variables, rows)


def _reduction(kind: type[Problem], size: Any) -> Reduction[Any, Any]:
    made = built_in(kind, IntegerProgram, size)(_program)
    made.backward(lambda source, ones: source.decode({i + 1 for i in ones}))
    return made


def _bits(count: Any) -> Any:
    """At least the bit length of `count`, as a polynomial."""
    return count / 64 + 7


ZERO_ONE_FORMS = [
    _reduction(problems.Sat, lambda n, m: {"n": n, "m": m, "bits": _bits(n)}),
    _reduction(problems.Knapsack, lambda n, bits: {"n": n, "m": 2, "bits": bits}),
    _reduction(problems.ExactCover, lambda n, m: {"n": m, "m": n, "bits": _bits(m)}),
    _reduction(problems.SetCover, lambda n, m: {"n": m, "m": n + 1, "bits": _bits(m)}),
    _reduction(problems.VertexCover, lambda n, m: {"n": n, "m": m + 1, "bits": _bits(n)}),
    _reduction(problems.MaxCut, lambda n, m: {"n": n + m, "m": 2 * m + 1, "bits": _bits(m)}),
]
