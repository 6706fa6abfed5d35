"""Simpler formulas and programs, boldest first, where their shapes do not give them."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from exact.errors import InputError
from exact.model.terms import Number
from reductions.problems.logic.sat import Sat
from reductions.problems.numbers.mixed_program import MixedProgram
from reductions.shapes.programs import Coefficients, NamedRow

T = TypeVar("T")


def simpler_formulas(formula: Sat) -> Iterator[Sat]:
    """A large file is soon left with many unused variables, too many to drop one at a time."""
    used = sorted({abs(v) for clause in formula.clauses for v in clause})
    if len(used) < formula.variables:
        new = {sign * v: sign * i for i, v in enumerate(used, 1) for sign in (1, -1)}
        clauses = [[new[v] for v in clause] for clause in formula.clauses]
        yield replace(formula, variables=len(used), clauses=clauses)
    if used and len(used) < used[-1] < formula.variables:
        yield replace(formula, variables=used[-1])


def simpler_programs(program: MixedProgram) -> Iterator[MixedProgram]:
    for change in _changes(program):
        with suppress(InputError):
            yield replace(program, **change)


def _runs(items: Sequence[T]) -> Iterator[slice]:
    """Halves, then quarters, down to single items."""
    length = max(len(items) // 2, 1)
    while length:
        yield from (slice(start, start + length) for start in range(0, len(items), length))
        length //= 2


def _smaller(x: Number) -> list[int]:
    """Whole numbers that are nearer to 0."""
    sign = 1 if x > 0 else -1
    size = math.floor(sign * x)
    leading = int(str(size)[0].ljust(len(str(size)), "0")) if size < 10**100 else 0
    sizes = dict.fromkeys([0, 1, size // 1000, size // 10, size // 2, leading, size])
    return [sign * each for each in sizes if each < sign * x]


def _changes(program: MixedProgram) -> Iterator[dict[str, Any]]:
    rows, names, aim = program.rows, list(program.variables), program.objective
    if aim is not None:
        yield {"objective": None, "bound": None}
    for run in _runs(rows):
        yield {"rows": rows[: run.start] + rows[run.stop :]}
    for run in _runs(names):
        if len(names[run]) < len(names):
            yield _fixed(program, dict.fromkeys(names[run], 0))
    for name in names if len(names) > 1 else ():
        yield _fixed(program, {name: program.variables[name].high or 1})
    for i, row in enumerate(rows):
        for simpler in _simpler_rows(row):
            yield {"rows": [*rows[:i], simpler, *rows[i + 1 :]]}
    for name, domain in program.variables.items():
        for end in ("low", "high"):
            for x in _smaller(getattr(domain, end) or 0):
                yield {"variables": program.variables | {name: domain._replace(**{end: x})}}  # type: ignore[arg-type]
    if aim is not None:
        for name, a in aim.a.items():
            yield from ({"objective": aim._replace(a=aim.a | {name: x})} for x in _smaller(a))


def _shifted(a: Coefficients, row: NamedRow, fall: Number) -> NamedRow:
    low, high = (None if end is None else end - fall for end in (row.low, row.high))
    return NamedRow({name: x for name, x in a.items() if x}, low, high)


def _fixed(program: MixedProgram, values: Coefficients) -> dict[str, Any]:
    def rest(a: Coefficients) -> Coefficients:
        return {name: x for name, x in a.items() if name not in values}

    rows = [
        _shifted(rest(row.a), row, sum(x * values.get(name, 0) for name, x in row.a.items()))
        for row in program.rows
    ]
    aim = program.objective and program.objective._replace(a=rest(program.objective.a))
    variables = {name: domain for name, domain in program.variables.items() if name not in values}
    return {"variables": variables, "rows": rows, "objective": aim}


def _simpler_rows(row: NamedRow) -> Iterator[NamedRow]:
    for divisor in (1000, 10, 2):
        a: Coefficients = {name: x // divisor for name, x in row.a.items()}
        if any(not -divisor < x < divisor for x in row.a.values()):
            low, high = (None if end is None else end // divisor for end in (row.low, row.high))
            yield NamedRow(a, low, high)
    for name, old in row.a.items():
        for x in _smaller(old):
            # The sides stay for a point where the variable is 0, and fall for one where it is 1.
            yield from (_shifted(row.a | {name: x}, row, fall) for fall in (0, old - x))
    if row.low == row.high:
        yield from (NamedRow(row.a, x, x) for x in _smaller(row.low or 0))
    else:
        yield from (row._replace(low=x) for x in _smaller(row.low or 0))
        yield from (row._replace(high=x) for x in _smaller(row.high or 0))
