"""Check what a solver gives with its answer: a solution, an optimum or a DRAT proof."""

import re
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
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
from reductions.core.problem import Problem, model_of, statement
from reductions.formats.exports import Exported, solution_at
from reductions.formats.mixed_programs import objective_of
from reductions.formats.program import Program
from reductions.problems.logic.sat import Sat

Point = Mapping[str, Q]


@dataclass
class Inspection:
    valid: bool | None  # None if there is no solution to check
    close: bool = False  # within the solver's tolerance
    violation: float | None = None
    note: str = ""
    point: Point = field(default_factory=dict)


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
        point = {name: _exactly(x) for name, x in reply.values.items()}
    except (ValueError, OverflowError, TypeError, KeyError):
        return Inspection(False)
    if kind == "cnf":
        flaw = _unsatisfied_clause(exported.text, point)
        return Inspection(not flaw, note=flaw)
    found = Inspection(_solves(problem, point), point=point)
    if (program := exported.program) is not None:
        rows = to_float(program.violation(point, tolerance.relative))
        binaries = to_float(program.fractionality(point))
        found.violation = max(rows, binaries)
        found.close = binaries <= tolerance.integrality and (
            rows <= tolerance.rows or _rounding_explains(program, point, tolerance)
        )
    return found


def _exactly(value: Any) -> Q:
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
            values = encoding.values(true, dict(enumerate(map(_fraction, reals))))
            return problem.is_solution(solutions.read(encoding.model.solution, values))
    return problem.is_solution(solution_at(problem, point))


def _fraction(x: Q) -> Fraction:
    return Fraction(int(x.p), int(x.q))


def _play(terms: Mapping[str, int], point: Point, tolerance: Tolerance) -> Q:
    """How far a sum at the program's own point may be from the sum at the point that it prints."""
    if tolerance.digits is None:
        return ZERO
    binary, share = _exactly(tolerance.integrality), Q(1, 10 ** (tolerance.digits - 1))
    moves = {v: binary if v[0] == "x" else share * max(ONE, abs(point.get(v, ZERO))) for v in terms}
    return sum((abs(a) * moves[v] for v, a in terms.items()), ZERO)


def _rounding_explains(program: Program, point: Point, tolerance: Tolerance) -> bool:
    """Whether each row is within tolerance at some point that would be printed as this one."""
    allowed = _exactly(tolerance.rows)
    if tolerance.digits is None or Program(program.reals).violation(point, False) > allowed:
        return False
    for row in program.rows:
        unit = max(1, abs(row.side)) if tolerance.relative else 1
        excess = Program(rows=[row]).violation(point, False)
        if excess > allowed * unit + _play(row.linear, point, tolerance):
            return False
    return True


def inspect_optimum(
    problem: Problem, optimum: Number, kind: str, reply: Reply, point: Point, tolerance: Tolerance
) -> Inspection:
    """For a solution that is said to be optimal. Its value is computed here, from the point."""
    objective = objective_of(complete_encoding(model_of(problem)))
    assert objective is not None
    rounded = {v: Q(int(2 * x > 1)) if v[0] == "x" else x for v, x in point.items()}
    total = sum((a * rounded.get(v, ZERO) for v, a in objective.linear.items()), ZERO)
    best = rational(optimum) * objective.scale - objective.constant
    if total != best:
        allowed = _exactly(tolerance.gap) * max(ONE, abs(best))
        close = abs(total - best) <= allowed + _play(objective.linear, point, tolerance)
        value = _fraction((total + objective.constant) / objective.scale)
        return Inspection(False, close, note=f"its optimum is {value}, but the truth is {optimum}")
    if reply.cost is not None and kind in ("opb", "wcnf"):
        cost = -total if objective.maximise else total
        if kind == "wcnf":  # its weights are shifted to be positive
            cost -= sum(min(a, 0) for a in objective.costs().values())
        if cost != reply.cost:
            return Inspection(
                False, note=f"its o line has {reply.cost}, but its model costs {cost}"
            )
    return Inspection(True)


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
