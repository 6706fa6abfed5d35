"""Judge one run of a solver against the truth."""

from dataclasses import dataclass

from exact.budget import Budget, Undecided
from exact.errors import InputError
from exact.model.constraints import Constraints
from exact.proofs.cnf import Cnf
from reductions.campaign import evidence
from reductions.campaign.adapters import Reply
from reductions.campaign.evidence import Inspection
from reductions.campaign.optima import inspect_optimum
from reductions.campaign.solvers import Failure, Solver
from reductions.campaign.truth import Truth, by_certificate, own_budget, own_seconds
from reductions.campaign.verbatim import Verbatim, verbatim
from reductions.core.problem import Problem
from reductions.core.solving import asks_optimum
from reductions.formats import solver_text
from reductions.formats.exports import Exported, render
from reductions.problems.logic.sat import Sat
from reductions.problems.logic.three_sat import ThreeSat
from reductions.problems.numbers.mixed_program import MixedProgram

OUTCOMES = ("correct", "wrong", "unknown", "timeout", "error", "skipped")
FAILURES = ("wrong", "error")


@dataclass
class Judgement:
    outcome: str
    truth: str = ""
    answer: str = ""
    within_tolerance: bool | None = None  # for a wrong answer
    violation: float | None = None  # of the returned point, in the exported program
    seconds: float = 0.0
    note: str = ""
    cause: str = ""  # the kind of failure
    checked: str = ""  # beyond the answer: "solution", "optimum", "proof" or nothing
    basis: str = ""  # what the truth rests on

    def repeats(self, first: "Judgement") -> bool:
        """Whether this is the same failure. Records of the first release name no cause."""
        facts = ("outcome", "answer", "within_tolerance")
        alike = all(getattr(self, fact) == getattr(first, fact) for fact in facts)
        return alike and first.cause in ("", self.cause)

    def blame(self, cause: str, close: bool, note: str = "") -> None:
        self.outcome, self.cause, self.within_tolerance = "wrong", cause, close
        self.note = note or self.note


def not_run(error: Exception) -> Judgement:
    return Judgement("skipped", note=f"not run: {error}")


@dataclass
class Bench:
    """A solver, and the terms on which it runs."""

    solver: Solver
    kind: str
    seconds: float
    memory: int

    def export(self, problem: Problem) -> Exported:
        """Formulas and programs go as they stand, since a fault may lie in how they are written."""
        if self.kind == "cnf" and type(problem) in (Sat, ThreeSat):
            assert isinstance(problem, Sat)
            return Exported(solver_text.cnf(Cnf(Constraints(problem.variables, problem.clauses))))
        if isinstance(problem, MixedProgram) and (written := verbatim(problem, self.kind)):
            return written
        exported = render(problem, self.kind)
        quadratic = exported.program and any(row.squares for row in exported.program.rows)
        if quadratic and not self.solver.takes_squares:
            raise InputError(
                f"{self.solver.name} has no quadratic rows; try --family thm15-linf or partition"
            )
        return exported

    def judge(
        self,
        problem: Problem,
        truth: Truth | None = None,
        original: str | None = None,
        only: str | None = None,
    ) -> Judgement:
        """With no `truth`, it is certified only if the run leaves it open. A crash needs none.

        `original` is a user's own file, to be run in place of our export. Any answer other than
        `only` is left unjudged.
        """
        try:
            with own_budget(self.seconds):
                exported = self.export(problem)
        except (InputError, Undecided) as error:
            return not_run(error)
        text = original or exported.text
        reply, seconds = self.solver.ask(text, self.kind, self.seconds, self.memory)
        verdict = Judgement("correct", seconds=round(seconds, 4))
        if truth is not None:
            verdict.truth, verdict.basis = truth.answer, truth.basis
        if isinstance(reply, Failure):
            verdict.outcome, verdict.cause, verdict.note = reply
            return verdict
        verdict.answer, verdict.note = reply.answer, reply.note
        if original is not None and self.kind != "cnf":  # its variables have other names
            reply = Reply(reply.answer)
        try:
            if only not in (None, reply.answer):
                verdict.outcome = "skipped"
            elif reply.answer == "unknown":
                verdict.outcome = "unknown"
            elif reply.answer == "yes":
                self._judge_yes(problem, exported, truth, reply, verdict)
            else:
                self._judge_no(problem, exported, truth, reply, verdict)
        except (InputError, Undecided) as error:
            verdict.outcome, verdict.note = "skipped", f"not judged: {error}"
        return verdict

    def _certify(self, problem: Problem) -> Truth:
        with own_budget(self.seconds):
            return by_certificate(problem)

    def _judge_no(
        self,
        problem: Problem,
        exported: Exported,
        truth: Truth | None,
        reply: Reply,
        verdict: Judgement,
    ) -> None:
        proof = Inspection(None)
        if reply.proof is not None and self.kind == "cnf":
            with Budget(own_seconds(self.seconds)):
                proof = evidence.inspect_proof(exported.text, reply.proof)
        if truth is None:
            truth = Truth("no", "the solver's proof") if proof.valid else self._certify(problem)
        verdict.truth, verdict.basis, verdict.note = truth.answer, truth.basis, proof.note
        if proof.valid is not None:
            verdict.checked = "proof"
        if truth.answer != "no":
            verdict.blame("answer", False)
        elif proof.valid is False:
            verdict.blame("proof", False)

    def _judge_yes(
        self,
        problem: Problem,
        exported: Exported,
        truth: Truth | None,
        reply: Reply,
        verdict: Judgement,
    ) -> None:
        tolerance = self.solver.interface.tolerance
        found = evidence.inspect_solution(problem, exported, self.kind, reply, tolerance)
        verdict.violation, verdict.note = found.violation, found.note
        if found.valid is not None:
            verdict.checked = "solution"
        claims_optimum = reply.optimal and asks_optimum(problem)
        if truth is None and found.valid and not claims_optimum:
            truth = Truth("yes", "the solver's solution")
        try:
            truth = truth or self._certify(problem)
        except Undecided:
            if found.valid is not False or found.close:
                raise
            verdict.blame("solution", False, found.note or "its solution is not one")
            return
        verdict.truth, verdict.basis = truth.answer, truth.basis
        # With real variables, doubles cannot do better than their tolerance.
        has_reals = bool(exported.program and exported.program.reals)
        has_reals = has_reals or (isinstance(exported, Verbatim) and exported.has_reals)
        if truth.answer != "yes":
            verdict.blame("answer", found.close)
        elif found.valid is False and not (found.close and has_reals):
            note = found.note or "the answer is right, but its solution is not one"
            verdict.blame("solution", found.close, note)
        elif self.kind == "cnf" and not reply.closed:
            verdict.blame("solution", False, "its model is unfinished: it does not end with 0")
        elif found.valid is False:
            verdict.note = "its point is a solution only within tolerance"
        if verdict.outcome == "correct" and claims_optimum and truth.optimum is not None:
            best = inspect_optimum(problem, exported, self.kind, reply, truth.optimum, tolerance)
            if best.valid is not None:
                verdict.checked = "optimum"
            if best.valid is False and not (best.close and has_reals):
                verdict.blame("optimum", best.close, best.note)
