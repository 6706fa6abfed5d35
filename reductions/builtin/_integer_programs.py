"""A model's encoding is an integer program already."""

from typing import TypeVar

from reductions.core.problem import Problem
from reductions.core.reduction import Reduction, SizeBound, built_in
from reductions.problems.numbers.integer_program import IntegerProgram
from reductions.shapes.numbers import Row

S = TypeVar("S", bound=Problem)


def _program(source: Problem) -> IntegerProgram:
    """The problem's 0/1 constraints, with each clause as a row."""
    constraints = source.constraints()
    assert constraints is not None
    rows: list[Row] = [
        ({v - 1: a for v, a in row.terms.items()}, row.low, row.high)
        for row in constraints.as_rows()
    ]
    return IntegerProgram(constraints.variables, rows)


def to_integer_program(kind: type[S], size: SizeBound) -> Reduction[S, IntegerProgram]:
    made = built_in(kind, IntegerProgram, size)(_program)
    made.backward(lambda source, ones: source.decode({i + 1 for i in ones}))
    return made


def row_bits(count: float) -> float:
    """At least the bit length of `count`, as a polynomial."""
    return count / 64 + 7
