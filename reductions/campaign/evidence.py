"""Check what a solver gives with its answer: a solution or a DRAT proof."""

import re
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from exact.budget import Undecided
from exact.errors import InputError
from exact.model import solutions
from exact.model.terms import Number
from exact.numbers.field import ONE, ZERO, Q, to_float
from exact.numbers.notation import rational
from exact.proofs.complete_encoding import complete_encoding
from reductions.campaign.adapters import Reply, Tolerance
from reductions.campaign.verbatim import Verbatim
from reductions.core.problem import Problem, model_of, statement
from reductions.formats.exports import Exported, solution_at
from reductions.formats.program import Program
from reductions.problems.logic.sat import Sat
from reductions.shapes.programs import NamedRow

Point = Mapping[str, Q]


@dataclass
class Inspection:
    valid: bool | None  # None if there is no solution to check
    close: bool = False  # within the solver's tolerance
    violation: float | None = None
    note: str = ""


def inspect_solution(
    problem: Problem, exported: Exported, kind: str, reply: Reply, tolerance: Tolerance
) -> Inspection:
    if reply.flaw:
        return Inspection(False, note=reply.flaw)
    try:
        if reply.witness is not None:
            return Inspection(problem.is_solution(problem.solution_from_json(reply.witness)))
        if reply.values is None:
            return Inspection(None)
        if any("root-obj" in str(x) or "algebraic" in str(x) for x in reply.values.values()):
            return Inspection(None, note="its solution is algebraic, and was not checked")
        point = {name: exactly(x) for name, x in reply.values.items()}
    except (ValueError, OverflowError, TypeError, KeyError):
        return Inspection(False)
    if kind == "cnf":
        flaw = _unsatisfied_clause(exported.text, point)
        return Inspection(not flaw, note=flaw)
    if isinstance(exported, Verbatim):
        return _inspect_verbatim(exported, point, tolerance)
    found = Inspection(_solves(problem, point))
    if (program := exported.program) is not None:
        rows = to_float(program.violation(point, tolerance.relative))
        binaries = to_float(program.fractionality(point))
        found.violation = max(rows, binaries)
        found.valid = found.valid and _may_be_rounded(binaries, tolerance)
        found.close = binaries <= tolerance.integrality and (
            rows <= tolerance.rows or _rounding_explains(program, point, tolerance)
        )
    return found


def _may_be_rounded(fractionality: float, tolerance: Tolerance) -> bool:
    """Twice the tolerance, since printing moves a value too."""
    return fractionality <= 2 * tolerance.integrality


def exactly(value: Any) -> Q:
    """A double's own value, or an SMT-LIB constant such as (- (/ 1.0 3.0))."""
    if not isinstance(value, str):
        return Q(*value.as_integer_ratio())
    if value in ("true", "false"):
        return Q(int(value == "true"))
    return rational("-" * (value.count("-") % 2) + "/".join(re.findall(r"[0-9.]+", value)))


def _clauses(text: str) -> list[list[int]]:
    """Of our own file, which has a header and then one clause on each line."""
    return [list(map(int, line.split()[:-1])) for line in text.splitlines()[1:]]


def _unsatisfied_clause(text: str, point: Point) -> str:
    """A model may leave a variable out, but only if no clause needs it."""
    for number, clause in enumerate(_clauses(text), 1):
        values = [point.get(f"x{abs(v)}") for v in clause]
        met = any(x == int(v > 0) for v, x in zip(clause, values, strict=True) if x is not None)
        if not met and not any(-v in clause for v in clause):
            if any(x is None for x in values):
                return f"its model is unfinished: it leaves clause {number} open"
            return f"its model falsifies clause {number}"
    return ""


def _solves(problem: Problem, point: Point) -> bool:
    if statement(type(problem)) == "model":
        model = model_of(problem)
        if any(v.is_real() for v in model.variables):
            encoding = complete_encoding(model)
            true = {int(v[1:]) for v, x in point.items() if v[0] == "x" and 2 * x > 1}
            reals = [point.get(f"y{j + 1}", ZERO) for j in range(encoding.real_count)]
            values = encoding.values(true, dict(enumerate(map(fraction, reals))))
            return problem.is_solution(solutions.read(encoding.model.solution, values))
    return problem.is_solution(solution_at(problem, point))


def fraction(x: Q) -> Fraction:
    return Fraction(int(x.p), int(x.q))


def play(terms: Mapping[str, Number], point: Point, tolerance: Tolerance) -> Q:
    """How far a sum at the program's own point may be from the sum at the point that it prints."""
    if tolerance.digits is None:
        return ZERO
    share, total = Q(1, 10 ** (tolerance.digits - 1)), ZERO
    for v, a in terms.items():
        size = abs(point.get(v, ZERO))
        move = share * max(ONE, size)
        if v[0] == "x" and move < 1:  # an integer, with all of its digits printed
            move = exactly(tolerance.integrality)
        total += abs(rational(a)) * move
    return total


def total_at(terms: Mapping[str, Number], point: Point) -> Q:
    return sum((rational(a) * point.get(v, ZERO) for v, a in terms.items()), ZERO)


def rounded(point: Point) -> Point:
    """The variables whose names begin with x are integers."""
    return {v: Q((x + Q(1, 2)).floor()) if v[0] == "x" else x for v, x in point.items()}


def _inspect_verbatim(written: Verbatim, point: Point, tolerance: Tolerance) -> Inspection:
    whole = rounded(point)
    worst = max((abs(x - whole[v]) for v, x in point.items()), default=ZERO)
    valid = _may_be_rounded(to_float(worst), tolerance)
    close = worst <= exactly(tolerance.integrality)
    bounds = [NamedRow({v: 1}, low, high) for v, (_, low, high) in written.variables.items()]
    for a, low, high in [*written.rows, *bounds]:
        for sign, side in ((1, low), (-1, high)):
            if side is None:
                continue
            valid = valid and sign * (rational(side) - total_at(a, whole)) <= 0
            unit = max(ONE, abs(rational(side))) if tolerance.relative else ONE
            excess = sign * (rational(side) - total_at(a, point))
            close = close and excess <= exactly(tolerance.rows) * unit + play(a, point, tolerance)
            worst = max(worst, excess / unit)
    return Inspection(valid, close, to_float(worst))


def _rounding_explains(program: Program, point: Point, tolerance: Tolerance) -> bool:
    """Whether each row is within tolerance at some point that would be printed as this one."""
    allowed = exactly(tolerance.rows)
    if tolerance.digits is None or Program(program.reals).violation(point, False) > allowed:
        return False
    for row in program.rows:
        unit = max(1, abs(row.side)) if tolerance.relative else 1
        excess = Program(rows=[row]).violation(point, False)
        if excess > allowed * unit + play(row.linear, point, tolerance):
            return False
    return True


def inspect_proof(text: str, proof: bytes) -> Inspection:
    """A DRAT proof, in text or binary, against the very file that the solver read."""
    from reductions.formats.solver_output import check_file

    formula = Sat(int(text.split(maxsplit=3)[2]), _clauses(text))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "proof")
        path.write_bytes(proof if proof.strip() else b"0\n")  # propagation alone may refute it
        try:
            checked = check_file(formula, path)
        except InputError as error:
            reason = str(error).removeprefix(f"{path}: ")
            return Inspection(False, note=f"its proof cannot be read: {reason}")
        except Undecided:
            return Inspection(None, note="there was no time to check its proof")
    if checked.timed_out:
        return Inspection(None, note="there was no time to check its proof")
    return Inspection(checked.valid, note=checked.reason and f"its proof fails: {checked.reason}")
