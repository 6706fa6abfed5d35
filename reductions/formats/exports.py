"""Write an instance for another solver, with the same answer or not at all."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import singledispatch
from pathlib import Path

from exact.errors import InputError, at, quoted
from exact.model.constraints import Constraints
from exact.model.solutions import Solution
from exact.numbers.field import ZERO, Q
from exact.proofs.cnf import Cnf
from exact.proofs.complete_encoding import complete_encoding
from reductions.core import documents
from reductions.core.candidates import own_constraints
from reductions.core.files import PathLike, write
from reductions.core.problem import Problem, model_of, statement
from reductions.formats import instances, mixed_programs, smtlib, solver_text
from reductions.formats.program import Objective, Program, of_constraints
from reductions.formats.serm_program import serm_program
from reductions.problems.learning.representation import Representation
from reductions.problems.learning.serm import Serm

FORMATS = ("smt2", "lp", "mps", "cnf", "wcnf", "opb", "json")


@dataclass
class Exported:
    text: str
    program: Program | None = None  # for formats that solvers read into doubles


def export(problem: Problem, path: PathLike) -> None:
    """The ending chooses the format: .smt2, .lp, .mps, .cnf, .wcnf, .opb or .json."""
    with at(path):
        text = render(problem, Path(path).suffix.lower().removeprefix(".")).text
    write(path, text)


def render(problem: Problem, kind: str) -> Exported:
    if kind not in FORMATS:
        raise InputError(f"the format {quoted(kind)} is not one of {', '.join(FORMATS)}")
    if kind == "json":
        return Exported(documents.text_of(instances.to_json(problem)))
    return _rendered(problem, kind)


@singledispatch
def _rendered(problem: Problem, kind: str) -> Exported:
    if statement(type(problem)) != "model":
        if (constraints := own_constraints(problem)) is None:
            raise InputError(f"{problem.name} has no form as 0/1 constraints")
        return _of_constraints(constraints, kind)
    encoding = complete_encoding(model_of(problem))
    objective = mixed_programs.objective_of(encoding)
    if objective is not None and kind in ("cnf", "smt2"):
        raise InputError(
            f".{kind} has no objective, so {problem.name} needs its bound; "
            "or use .lp, .mps, .opb or .wcnf"
        )
    if not encoding.real_count:
        return _of_constraints(encoding.constraints, kind, objective)
    if kind == "smt2":
        return Exported(mixed_programs.smtlib_of(encoding))
    _refuse_reals(problem, kind)
    return _of_program(replace(mixed_programs.program_of(encoding), objective=objective), kind)


@singledispatch
def solution_at(problem: Problem, values: Mapping[str, Q]) -> Solution:
    """What a solver's values for the variables of an export stand for."""
    return problem.decode(
        {int(name[1:]) for name, x in values.items() if name[0] == "x" and 2 * x > 1}
    )


def _refuse_reals(problem: Problem, kind: str) -> None:
    if kind not in ("lp", "mps"):
        cause = f"{problem.name} has real variables, which .{kind} cannot hold"
        raise InputError(f"{cause}; use .smt2, .lp or .mps")


def _of_constraints(
    constraints: Constraints, kind: str, objective: Objective | None = None
) -> Exported:
    if kind == "cnf":
        return Exported(solver_text.cnf(Cnf(constraints)))
    if kind == "wcnf":
        return Exported(solver_text.wcnf(Cnf(constraints), objective))
    return _of_program(replace(of_constraints(constraints), objective=objective), kind)


def _of_program(program: Program, kind: str) -> Exported:
    if kind in ("smt2", "opb"):
        return Exported(smtlib.of_program(program) if kind == "smt2" else solver_text.opb(program))
    return Exported(solver_text.lp(program) if kind == "lp" else solver_text.mps(program), program)


# The learning problems have no model, and so have forms of their own.


@_rendered.register
def _(problem: Serm, kind: str) -> Exported:
    if problem.errors:
        raise InputError("serm can be exported only where no errors are allowed")
    if kind == "smt2":
        return Exported(smtlib.of_sample(problem.sample))
    _refuse_reals(problem, kind)
    return _of_program(serm_program(problem), kind)


@solution_at.register
def _(problem: Serm, values: Mapping[str, Q]) -> Solution:
    return [values.get(f"w{j + 1}", ZERO) for j in range(problem.sample.d)], values.get("b", ZERO)


@_rendered.register
def _(problem: Representation, kind: str) -> Exported:
    if problem.errors is None and kind == "wcnf":
        hard, penalties = problem.sample.as_maxsat()
        errors = Objective({f"x{v}": weight for v, weight in penalties.items()}, 0, 1, False)
        return Exported(solver_text.wcnf(Cnf(hard), errors))
    return _of_constraints(problem.constraints(), kind)
