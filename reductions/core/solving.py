"""`solve`: decide, optimise or count, for any problem."""

import inspect
from typing import Any

from exact.budget import Budget, Undecided
from exact.errors import InputError
from exact.model import solutions
from exact.model.model import Model
from exact.model.terms import Values
from exact.proofs.decision import Decision
from exact.proofs.models import Enumeration
from reductions.core import candidates
from reductions.core.blame import Defining
from reductions.core.checking import check, must_be_an_instance, must_be_seconds, optimum_answer
from reductions.core.problem import Problem, bound_of, defines, is_current, model_of, statement
from reductions.core.results import Count, Optimum, Result
from reductions.core.specialised import Specialised
from reductions.shapes.numbers import number_to_json


def solve(
    problem: Problem,
    *,
    optimum: bool = False,
    count: bool = False,
    min_errors: bool = False,
    timeout: float | None = None,
    route: str = "auto",
) -> Result:
    """Answer exactly, or answer `unknown` with the reason.

    An instance whose bound is left out asks for the optimum, and so does `optimum`.

    >>> from reductions.problems import Knapsack, Partition
    >>> solve(Partition([25, 26])).answer, solve(Partition([1, 2, 3]), count=True).count
    ('no', 2)
    >>> solve(Knapsack([1, 2, 3], [6, 10, 12], 5)).optimum
    22
    """
    must_be_an_instance(problem)
    must_be_seconds(timeout)
    if count and (optimum or min_errors):
        raise InputError("ask for the count or for the optimum, not both")
    options: dict[str, Any] = {} if route == "auto" else {"route": route}
    specialised = statement(type(problem)) == "specialised"
    if min_errors or (optimum and specialised):
        options["min_errors"] = True
    accepted = inspect.signature(problem.decide).parameters if specialised else {}  # type: ignore[attr-defined]
    for option in sorted(options.keys() - accepted):
        raise InputError(f"{option.replace('_', '-')} does not apply to {problem.name}")
    kind = Count if count else Optimum if optimum or min_errors else Result
    try:
        with Budget(timeout):
            if count:
                return _count(problem)
            if isinstance(problem, Specialised) and specialised:
                return _specialised(problem, options)
            return _by_model(problem, optimum) if _modelled(problem, optimum) else _listed(problem)
    except Undecided as error:
        return kind(problem, "unknown", "", reason=str(error))


def certified(problem: Problem, **options: Any) -> Result:
    """`solve`, then `check`. Anything short of an accepted certificate raises Undecided."""
    result = solve(problem, **options)
    if result.answer == "unknown":
        raise Undecided(result.reason)
    if not (checked := check(problem, result.certificate)):
        raise Undecided(f"the solver's certificate was rejected: {checked.reason}")
    return result


def asks_optimum(problem: Problem) -> bool:
    """Whether the instance's bound is left out."""
    if isinstance(problem, Specialised):
        return problem.asks_optimum()
    bound = bound_of(type(problem))
    return bound is not None and vars(problem)[bound.field] is None


def _modelled(problem: Problem, optimum: bool) -> bool:
    if optimum and statement(type(problem)) != "model":
        raise InputError(f"{problem.name} has no model, so it has no optimum")
    return statement(type(problem)) == "model"


def _specialised(problem: Specialised, options: dict[str, Any]) -> Result:
    found = problem.decide(**options)
    if "errors" not in found.facts:
        return Result(problem, **vars(found))
    best, bound = found.facts["errors"], found.facts["lower_bound"]
    found.facts["optimal"] = best == bound
    if best == bound:
        found.facts["optimum"] = best
    return Optimum(problem, **vars(found), best=best, bound=bound)


def decide_listed(problem: Problem, prove: bool = True) -> Decision[Any, Any]:
    """By the problem's constraints if it has any, tested against its definition."""
    constraints = candidates.own_constraints(problem)
    if constraints is None:
        for solution in candidates.enumerated(problem):
            return Decision("yes", "enumeration", solution)
        return Decision("no", "enumeration", proof=Enumeration())
    from exact.engines import zero_one

    found = zero_one.solve(constraints, prove)
    if found.witness is None:
        candidates.audit_no(problem, "constraints")
        return found
    with Defining(type(problem)):
        solution = problem.decode(found.witness)
    candidates.audit_yes(problem, solution, "constraints")
    return found.with_witness(solution)


def _listed(problem: Problem) -> Result:
    return Result(problem, **vars(decide_listed(problem)))


def _by_model(problem: Problem, optimum: bool) -> Result:
    from exact.engines.models import decide

    model = model_of(problem)
    if optimum or (model.objective is not None and model.bound is None):
        return _optimise(problem, model)
    found = decide(model)
    result = Result(problem, found.answer, found.route, proof=found.proof)
    _show(result, model, found.witness)
    if defines(type(problem), "is_solution"):  # it is stated twice
        if found.witness is not None:
            candidates.audit_yes(problem, result.witness, "model")
        elif is_current(type(problem), "candidates"):
            candidates.audit_no(problem, "model")
    return result


def _show(result: Result, model: Model, values: Values | None) -> None:
    if values is None:
        return
    if not model.satisfied_by(values):
        raise RuntimeError(f"the engine's solution does not satisfy {result.problem.name}'s model")
    result.witness = solutions.read(model.solution, values)
    if hidden := model.auxiliaries():
        result.evidence["auxiliary"] = [number_to_json(values[v]) for v in hidden]


def _optimise(problem: Problem, stated: Model) -> Optimum:
    from exact.engines.optimum import Optimiser

    model, objective = stated.to_optimise()
    search, reason = Optimiser(model, objective), ""
    try:
        search.run()
    except Undecided as error:
        if search.best is None:
            raise
        reason = str(error)
    best = None if search.best is None else search.value
    result = Optimum(problem, "no", search.route, proof=search.proof, best=best, bound=search.bound)
    _show(result, model, search.best)
    if best is None:
        result.facts["optimum"] = None
    elif best == search.bound:
        result.answer = optimum_answer(model, objective, best)
        result.facts["optimum"] = number_to_json(best)
    else:
        result.answer, result.reason = "unknown", reason
        result.facts["best"] = number_to_json(best)
        if search.bound is not None:
            result.facts["bound"] = number_to_json(search.bound)
    return result


def _count(problem: Problem) -> Count:
    from exact.engines import counting

    if statement(type(problem)) == "specialised":
        raise InputError(f"count does not apply to {problem.name}")
    if statement(type(problem)) == "candidates":
        total = candidates.count_distinct(problem)
        result = Count(problem, "no", "enumeration", proof=Enumeration())
    else:
        model = model_of(problem)
        total, proof, listed = counting.count(model)
        result = Count(problem, "no", getattr(proof, "rule", "listing"), proof=proof)
        if listed:
            rows = [[number_to_json(values[v]) for v in model.variables] for values in listed]
            result.evidence["solutions"] = rows
    result.answer, result.count = "yes" if total else "no", total
    result.facts["count"] = number_to_json(total)
    return result
