"""`check`: accept a certificate only if it proves all that it states. This loads no solver."""

from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from exact import limits
from exact.budget import Budget, Undecided, seconds_left
from exact.check import models
from exact.check.base import reading, require
from exact.check.zero_one import check_infeasible
from exact.errors import InputError, Rejected, quoted
from exact.model.model import Model, Objective
from exact.model.terms import Number, Values
from exact.proofs.decision import Answer
from exact.proofs.models import Enumeration, ModelRefutation, Tabulation
from exact.proofs.notation import parse
from exact.proofs.zero_one import Refutation
from reductions.core import candidates
from reductions.core.documents import check_version
from reductions.core.problem import Problem, defines, is_current, model_of, statement
from reductions.core.reduction import AnyReduction, Reduction
from reductions.core.specialised import Specialised
from reductions.shapes.numbers import number_to_json, read_number
from reductions.shapes.shape import Fields
from reductions.shapes.solutions import solution_from_json


@dataclass
class Checked:
    """True if the certificate is valid. Then `facts` is what it proves; else `reason` says why."""

    valid: bool
    reason: str = ""
    facts: Fields = field(default_factory=dict)
    timed_out: bool = False  # then it is not known to be invalid either

    @classmethod
    def failing(cls, error: Rejected | Undecided) -> "Checked":
        timed_out = isinstance(error, Undecided) and seconds_left() <= 0
        return cls(False, str(error).removeprefix("the certificate: "), timed_out=timed_out)

    def __bool__(self) -> bool:
        return self.valid


def must_be_an_instance(problem: object) -> None:
    if not isinstance(problem, Problem):
        raise InputError(f"{quoted(problem)} is not an instance; `load` reads one from a file")
    problem.validate()


def must_be_seconds(timeout: object) -> None:
    if timeout is not None and not (isinstance(timeout, Real) and float(timeout) >= 0):
        raise InputError("the timeout must be a number of seconds, at least 0")


def check(
    problem: Problem | AnyReduction, certificate: Any, *, timeout: float | None = None
) -> Checked:
    """Check a certificate against its instance, or a local reduction's proof, with no solver."""
    must_be_seconds(timeout)
    with Budget(timeout):
        return _check(problem, certificate)


def _check(problem: Problem | AnyReduction, certificate: Any) -> Checked:
    check_version(certificate, "certificate")
    if isinstance(problem, Reduction):
        return _reduction(problem, certificate)
    must_be_an_instance(problem)
    model = model_of(problem) if statement(type(problem)) == "model" else None
    try:
        with reading("the certificate"):
            require(certificate["problem"] == problem.name, "it is for another kind of problem")
            if model is not None:
                proved = _by_model(problem, model, certificate)
            elif isinstance(problem, Specialised) and statement(type(problem)) == "specialised":
                proved = problem.check(certificate)
            else:
                proved = _listed(problem, certificate)
            evidence = ["witness", "proof", "auxiliary", "solutions"]
            evidence += ["wrong"] if "errors" in proved else []
            unproved = certificate.keys() - {"format", "problem", "answer", *evidence, *proved}
            require(not unproved, f"it states {sorted(unproved)} without proof")
    except (Rejected, Undecided) as error:
        return Checked.failing(error)
    if "errors" in proved:
        proved["optimal"] = proved["errors"] == proved["lower_bound"]
    return Checked(True, facts={"answer": certificate["answer"], **proved})


def _reduction(reduction: AnyReduction, certificate: Fields) -> Checked:
    try:
        with reading("the certificate"):
            stated = {
                key: value for key, value in certificate.items() if key not in ("format", "proof")
            }
            require(
                stated == {"problem": "reduction", "answer": "yes"}, "it is no reduction's proof"
            )
            return Checked(True, facts={"answer": "yes", **reduction.check_proof(certificate)})
    except (Rejected, Undecided) as error:
        return Checked(False, str(error).removeprefix("the certificate: "))


def _by_model(problem: Problem, model: Model, certificate: Fields) -> Fields:
    if "count" in certificate:
        return _counted(certificate, _count_by_model(model, certificate))
    if "optimum" in certificate or "best" in certificate:
        return _optimum(model, certificate)
    if certificate["answer"] == "yes":
        _witness(model, certificate)
        if defines(type(problem), "is_solution"):
            witness = solution_from_json(model.solution, certificate["witness"])
            candidates.audit_yes(problem, witness, "model")
        return {}
    require(certificate["answer"] == "no", "the answer is neither yes nor no")
    models.check_refutation(model, ModelRefutation.from_json(certificate["proof"]))
    if not defines(type(problem), "is_solution"):
        return {}
    if is_current(type(problem), "candidates") and candidates.audit_no(problem, "model"):
        return {}
    return {"rests_on": "the problem's model, which may differ from its is_solution"}


def _witness(model: Model, certificate: Fields) -> Values:
    solution = solution_from_json(model.solution, certificate["witness"])
    auxiliary = list(map(read_number, certificate.get("auxiliary", [])))
    return models.check_solution(model, solution, auxiliary)


def optimum_answer(model: Model, objective: Objective, optimum: Number) -> Answer:
    """Yes, unless the instance has a bound that its optimum misses."""
    return "yes" if model.bound is None or objective.sign * (optimum - model.bound) >= 0 else "no"


def _optimum(stated: Model, certificate: Fields) -> Fields:
    model, objective = stated.to_optimise()
    closed, answer = "optimum" in certificate, certificate["answer"]
    if closed and certificate["optimum"] is None:
        require(answer == "no", "the answer does not follow from the optimum")
        models.check_refutation(model, ModelRefutation.from_json(certificate["proof"]))
        return {"optimum": None}
    reached, limit = ("optimum", "optimum") if closed else ("best", "bound")
    best = read_number(certificate[reached])
    require(_witness(model, certificate)[objective.term] == best, "the witness has another value")
    expected = optimum_answer(model, objective, best) if closed else "unknown"
    require(answer == expected, "the answer does not follow from the optimum")
    proved = {reached: number_to_json(best)}
    if limit in certificate:
        bound = read_number(certificate[limit])
        better = model.aiming_at(objective.beats(bound))
        models.check_refutation(better, ModelRefutation.from_json(certificate["proof"]))
        proved[limit] = number_to_json(bound)
    return proved


def _count_by_model(model: Model, certificate: Fields) -> int:
    proof = certificate["proof"]
    if proof["rule"] == "tabulation":
        return models.check_tabulation(model, parse(Tabulation, proof))
    if proof["rule"] == "enumeration":
        require(model.assignment_count() <= limits.COUNTED_ASSIGNMENTS, "there are too many to try")
        return model.count_by_trying_all()
    rows = [list(map(read_number, row)) for row in certificate.get("solutions", [])]
    return models.check_listing(model, rows, ModelRefutation.from_json(proof))


def _counted(certificate: Fields, total: int) -> Fields:
    require(read_number(certificate["count"]) == total, "the count is misstated")
    require(certificate["answer"] == ("yes" if total else "no"), "the answer is not the count's")
    return {"count": number_to_json(total)}


def _listed(problem: Problem, certificate: Fields) -> Fields:
    if "count" in certificate:
        parse(Enumeration, certificate["proof"])
        return _counted(certificate, candidates.count_distinct(problem))
    if certificate["answer"] == "yes":
        solution = problem.solution_from_json(certificate["witness"])
        require(problem.is_solution(solution), "the witness is not a solution")
        return {}
    require(certificate["answer"] == "no", "the answer is neither yes nor no")
    proof = parse(Refutation | Enumeration, certificate["proof"])
    if isinstance(proof, Enumeration):
        for _ in candidates.enumerated(problem):
            raise Rejected("the instance has a solution")
        return {}
    constraints = candidates.own_constraints(problem)
    if constraints is None:
        raise Rejected("this problem is decided by enumeration")
    check_infeasible(constraints, proof)
    if candidates.audit_no(problem, "constraints"):
        return {}
    return {"rests_on": "the problem's own constraints, which may differ from its is_solution"}
