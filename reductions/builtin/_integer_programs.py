"""A model's encoding is an integer program already."""

from typing import TypeVar

from exact.engines import zero_one
from exact.model.solutions import Solution, write
from exact.model.terms import Bit
from exact.proofs.complete_encoding import complete_encoding
from reductions.core.problem import Problem, model_of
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


def _ones(source: Problem, solution: Solution) -> set[int]:
    """The solution's own bits, and values for the encoding's gates that fit them."""
    encoding = complete_encoding(model_of(source))
    for v, value in (write(encoding.model.solution, solution) or {}).items():
        if isinstance(v, Bit):
            encoding.constraints.clause([encoding.numbers[v] if value else -encoding.numbers[v]])
    return {v - 1 for v in zero_one.solve(encoding.constraints, prove=False).witness or ()}


def to_integer_program(kind: type[S], size: SizeBound) -> Reduction[S, IntegerProgram]:
    made = built_in(kind, IntegerProgram, size)(_program)
    made.forward(_ones)
    made.backward(lambda source, ones: source.decode({i + 1 for i in ones}))
    return made


def row_bits(count: float) -> float:
    """At least the bit length of `count`, as a polynomial."""
    return count / 64 + 7
