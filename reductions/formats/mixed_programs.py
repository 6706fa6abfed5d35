"""Exports of an encoding that has an objective, or reals. The reals are named y1, y2 and so on."""

import math

from exact.errors import InputError
from exact.numbers.field import Q
from exact.numbers.notation import rational
from exact.proofs.encoding import Encoding, RealRow, Sum
from reductions.formats import smtlib
from reductions.formats.program import Objective, Program, of_constraints, whole_row


def _terms(total: Sum) -> dict[str, Q]:
    bits = {f"x{v}": rational(a) for v, a in total.bits.items()}
    return bits | {f"y{j + 1}": rational(a) for j, a in total.reals.items()}


def objective_of(encoding: Encoding) -> Objective | None:
    """The objective, if it has no bound. The encoding gains the variables that it needs."""
    model = encoding.model
    if model.objective is None or model.bound is not None:
        return None
    linear = model.objective.term.linear()
    total = encoding.total(linear.weights())
    terms, constant = _terms(total), rational(total.constant + linear.constant)
    scale = math.lcm(*(int(x.q) for x in (constant, *terms.values())))
    whole = {v: int((a * scale).p) for v, a in terms.items() if a}
    return Objective(whole, int((constant * scale).p), scale, model.objective.sign > 0)


def smtlib_of(encoding: Encoding) -> str:
    program = of_constraints(encoding.constraints)
    facts = [smtlib.fact(row.linear, row.sense, row.side) for row in program.rows]
    for row in encoding.real_rows:
        sense, side = ">" if row.strict else ">=", rational(-row.total.constant)
        ways = [f"x{v}" if v > 0 else f"(not x{-v})" for v in row.unless]
        facts.append(smtlib.either([*ways, smtlib.fact(_terms(row.total), sense, side)]))
    reals = {f"y{j + 1}": "Real" for j in range(encoding.real_count)}
    return smtlib.script("QF_LRA", dict.fromkeys(program.binaries, "Bool") | reals, facts)


def program_of(encoding: Encoding) -> Program:
    program = of_constraints(encoding.constraints)
    program.reals = {f"y{j + 1}": (None, None) for j in range(encoding.real_count)}
    for row in encoding.real_rows:
        if row.strict:
            raise InputError("this format has no strict inequality between reals; use .smt2")
        total = Sum().add(row.total, 1)
        for literal in row.unless:
            total.add_literal(literal, _shortfall(encoding, row))
        program.rows.append(whole_row(_terms(total), ">=", rational(-total.constant)))
    return program


def _shortfall(encoding: Encoding, row: RealRow) -> int:
    """How far below 0 the row's total can fall, from the bounds on the reals."""
    least = row.total.constant + sum(min(a, 0) for a in row.total.bits.values())
    for j, a in row.total.reals.items():
        end = encoding.real_spans[j][a < 0] if a else 0
        if isinstance(end, float):
            raise InputError(
                "a conditional row needs bounds on its reals; give those, or use .smt2"
            )
        least += a * end
    return max(math.ceil(-least), 0)
