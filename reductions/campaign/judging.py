"""Judge one run of a solver against the truth."""

from dataclasses import dataclass

from exact.budget import Budget, Undecided
from exact.errors import InputError
from exact.model.constraints import Constraints
from exact.proofs.cnf import Cnf
from reductions.campaign import evidence
from reductions.campaign.adapters import Reply
from reductions.campaign.solvers import Failure, Solver
from reductions.campaign.truth import Truth, by_certificate, own_budget, own_seconds
from reductions.core.problem import Problem
from reductions.formats import solver_text
from reductions.formats.exports import Exported, render
from reductions.problems.logic.sat import Sat
from reductions.problems.logic.three_sat import ThreeSat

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
        if self.kind == "cnf" and type(problem) in (Sat, ThreeSat):
            # As it stands, since repeated literals and tautologies are where readers go wrong.
            assert isinstance(problem, Sat)
            return Exported(solver_text.cnf(Cnf(Constraints(problem.variables, problem.clauses))))
        exported = render(problem, self.kind)
        quadratic = exported.program and any(row.squares for row in exported.program.rows)
        if quadratic and self.solver.name in ("highs", "cbc", "glpk", "lp_solve"):
            raise InputError(
                f"{self.solver.name} has no quadratic rows; try --family thm15-linf or partition"
            )
        return exported

    def judge(
        self, problem: Problem, truth: Truth | None = None, original: str | None = None
    ) -> Judgement:
        """`original` is a user's own file, to be run in place of our export."""
        try:
            with own_budget(self.seconds):
                exported = self.export(problem)
                truth = truth or by_certificate(problem)
        except (InputError, Undecided) as error:
            return not_run(error)
        text = original or exported.text
        reply, seconds = self.solver.ask(text, self.kind, self.seconds, self.memory)
        verdict = Judgement("correct", truth.answer, seconds=round(seconds, 4), basis=truth.basis)
        if isinstance(reply, Failure):
            verdict.outcome, verdict.cause, verdict.note = reply
            return verdict
        verdict.answer, verdict.note = reply.answer, reply.note
        if original is not None and self.kind != "cnf":  # its variables have other names
            reply = Reply(reply.answer)
        if reply.answer == "unknown":
            verdict.outcome = "unknown"
        elif reply.answer == "yes":
            self._judge_yes(problem, exported, truth, reply, verdict)
        else:
            self._judge_no(exported, reply, verdict)
        return verdict

    def _judge_no(self, exported: Exported, reply: Reply, verdict: Judgement) -> None:
        if verdict.truth != "no":
            verdict.blame("answer", False)
        elif reply.proof is not None and self.kind == "cnf":
            with Budget(own_seconds(self.seconds)):
                proof = evidence.inspect_proof(exported.text, reply.proof)
            verdict.note = proof.note
            if proof.valid is not None:
                verdict.checked = "proof"
            if proof.valid is False:
                verdict.blame("proof", False)

    def _judge_yes(
        self, problem: Problem, exported: Exported, truth: Truth, reply: Reply, verdict: Judgement
    ) -> None:
        tolerance = self.solver.interface.tolerance
        found = evidence.inspect_solution(problem, exported, self.kind, reply, tolerance)
        verdict.violation, verdict.note = found.violation, found.note
        if found.valid is not None:
            verdict.checked = "solution"
        # With real variables, doubles cannot do better than their tolerance.
        has_reals = bool(exported.program and exported.program.reals)
        if truth.answer != "yes":
            verdict.blame("answer", found.close)
        elif found.valid is False and not (found.close and has_reals):
            note = found.note or "the answer is right, but its solution is not one"
            verdict.blame("solution", found.close, note)
        elif self.kind == "cnf" and not reply.closed:
            verdict.blame("solution", False, "its model is unfinished: it does not end with 0")
        elif found.valid is False:
            verdict.note = "its point is a solution only within tolerance"
        claimed = reply.optimal and reply.values is not None
        if verdict.outcome == "correct" and claimed and truth.optimum is not None:
            verdict.checked = "optimum"
            best = evidence.inspect_optimum(
                problem, truth.optimum, self.kind, reply, found.point, tolerance
            )
            if not best.valid and not (best.close and has_reals):
                verdict.blame("optimum", best.close, best.note)
