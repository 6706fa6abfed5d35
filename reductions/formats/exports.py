"""Write an instance for another solver, with the same answer or not at all."""

from dataclasses import dataclass
from pathlib import Path

from exact.errors import InputError, at, quoted
from exact.model.constraints import Constraints
from exact.proofs.cnf import Cnf
from reductions.builtin.vertex_cover_to_hamiltonian_cycle import hamiltonian_cycle_to_sat
from reductions.formats import documents, instances, smtlib, solver_text
from reductions.formats.files import PathLike, write
from reductions.formats.program import Program, of_constraints
from reductions.formats.serm_program import serm_program
from reductions.problems import HamiltonianCycle, Problem, Representation, Serm

FORMATS = ("smt2", "lp", "mps", "cnf", "wcnf", "opb", "json")


@dataclass
class Exported:
    text: str
    program: Program | None = None  # for formats that solvers read into doubles


def _constraints(problem: Problem) -> Constraints:
    if isinstance(problem, HamiltonianCycle):  # its own constraints are found during the search
        problem = hamiltonian_cycle_to_sat(problem)
    if (constraints := problem.constraints()) is None:
        raise InputError(f"{problem.name} has no form as 0/1 constraints")
    return constraints


def render(problem: Problem, kind: str) -> Exported:
    if kind not in FORMATS:
        raise InputError(f"the format {quoted(kind)} is not one of {', '.join(FORMATS)}")
    if kind == "json":
        return Exported(documents.text_of(instances.to_json(problem)))
    if isinstance(problem, Serm):
        if kind == "smt2":
            return Exported(smtlib.of_sample(problem.sample))
        if kind not in ("lp", "mps"):
            raise InputError(
                f"serm has real variables, which .{kind} cannot hold; use .smt2, .lp or .mps"
            )
        program = serm_program(problem)
    elif isinstance(problem, Representation) and problem.errors is None and kind == "wcnf":
        hard, penalties = problem.sample.as_maxsat()
        return Exported(solver_text.wcnf(Cnf(hard), penalties))
    elif kind in ("cnf", "wcnf"):
        formula = Cnf(_constraints(problem))
        return Exported(
            solver_text.cnf(formula) if kind == "cnf" else solver_text.wcnf(formula, {})
        )
    else:
        program = of_constraints(_constraints(problem))
    if kind in ("smt2", "opb"):
        return Exported(smtlib.of_program(program) if kind == "smt2" else solver_text.opb(program))
    return Exported(solver_text.lp(program) if kind == "lp" else solver_text.mps(program), program)


def export(problem: Problem, path: PathLike) -> None:
    """The ending chooses the format: .smt2, .lp, .mps, .cnf, .wcnf, .opb or .json."""
    with at(path):
        text = render(problem, Path(path).suffix.lower().removeprefix(".")).text
    write(path, text)
