"""Judge one run of a solver against the certified truth."""

import re
from dataclasses import dataclass
from typing import Any

from exact.budget import Budget, Undecided
from exact.errors import InputError
from exact.numbers.field import Q, to_float
from exact.numbers.notation import rational
from reductions.campaign.adapters import Reply
from reductions.campaign.solvers import Solver
from reductions.core.problem import Problem
from reductions.core.solving import certified
from reductions.formats.exports import Exported, render, solution_at

OUTCOMES = ("correct", "wrong", "unknown", "timeout", "error")
_TRUTH_WORK = 5_000_000


@dataclass
class Judgement:
    outcome: str
    truth: str = ""
    answer: str = ""
    within_tolerance: bool | None = None  # for a wrong answer
    violation: float | None = None  # of the returned point, in the exported program
    seconds: float = 0.0
    note: str = ""


@dataclass
class Bench:
    """A solver, and the terms on which it runs."""

    solver: Solver
    kind: str
    seconds: float
    memory: int

    def export(self, problem: Problem) -> Exported:
        exported = render(problem, self.kind)
        quadratic = exported.program and any(row.squares for row in exported.program.rows)
        if quadratic and self.solver.name == "highs":
            raise InputError("HiGHS has no quadratic rows; try --family thm15-linf or partition")
        return exported

    def judge(self, problem: Problem) -> Judgement:
        try:
            exported = self.export(problem)
            with Budget(work=_TRUTH_WORK):
                truth = certified(problem).answer
        except (InputError, Undecided) as error:
            return Judgement("unknown", note=f"not run: {error}")
        reply, note, seconds = self.solver.ask(exported.text, self.kind, self.seconds, self.memory)
        if isinstance(reply, str):
            return Judgement(reply, truth, seconds=round(seconds, 4), note=note)
        verdict = Judgement("correct", truth, reply.answer, seconds=round(seconds, 4))
        if reply.answer == "unknown":
            verdict.outcome = "unknown"
            return verdict
        valid, close = None, False
        if reply.answer == "yes":
            valid, close = self._inspect(problem, exported, reply, verdict)
        if reply.answer != truth:
            verdict.outcome, verdict.within_tolerance = "wrong", close
        elif valid is False and close and exported.program and exported.program.reals:
            verdict.note = (
                "its point is a solution only within tolerance"  # doubles cannot do better
            )
        elif valid is False:
            verdict.outcome, verdict.within_tolerance = "wrong", close
            verdict.note = "the answer is right, but its solution is not one"
        return verdict

    def _inspect(
        self, problem: Problem, exported: Exported, reply: Reply, verdict: Judgement
    ) -> tuple[bool | None, bool]:
        """Whether the returned solution is exactly one, and whether it is within tolerance.

        The first is None if there is no solution to check.
        """
        try:
            if reply.witness is not None:
                return problem.is_solution(problem.solution_from_json(reply.witness)), False
            if reply.values is None:
                return None, False
            if any("root-obj" in str(x) or "algebraic" in str(x) for x in reply.values.values()):
                verdict.note = "its solution is algebraic, and was not checked"
                return None, False
            values = {name: _exactly(x) for name, x in reply.values.items()}
        except (ValueError, OverflowError, TypeError, KeyError):
            return False, False
        close = False
        if exported.program is not None:
            tolerance = self.solver.tolerance
            rows = to_float(exported.program.violation(values, tolerance.relative))
            binaries = to_float(exported.program.fractionality(values))
            verdict.violation = max(rows, binaries)
            close = rows <= tolerance.rows and binaries <= tolerance.integrality
        return problem.is_solution(solution_at(problem, values)), close


def _exactly(value: Any) -> Q:
    """A double's own value, or an SMT-LIB constant such as (- (/ 1.0 3.0))."""
    if not isinstance(value, str):
        return Q(*value.as_integer_ratio())
    if value in ("true", "false"):
        return Q(int(value == "true"))
    return rational("-" * (value.count("-") % 2) + "/".join(re.findall(r"[0-9.]+", value)))
