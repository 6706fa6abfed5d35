"""Check a solver's claim that nothing is better than what it found."""

from dataclasses import replace

from exact.model.terms import Number
from exact.numbers.field import ONE
from exact.numbers.notation import rational
from exact.proofs.complete_encoding import complete_encoding
from reductions.campaign.adapters import Reply, Tolerance
from reductions.campaign.evidence import Inspection, exactly, fraction, play, rounded, total_at
from reductions.campaign.verbatim import Verbatim
from reductions.core.problem import Problem, bound_of, model_of, statement
from reductions.formats.exports import Exported
from reductions.formats.mixed_programs import objective_of


def inspect_optimum(
    problem: Problem,
    exported: Exported,
    kind: str,
    reply: Reply,
    optimum: Number,
    tolerance: Tolerance,
) -> Inspection:
    """The value is computed here from its solution, which has been checked already."""
    bound = bound_of(type(problem))
    if bound is None or statement(type(problem)) != "model":
        return Inspection(None)
    if reply.witness is not None:
        tight = replace(problem, **{bound.field: optimum})
        reaches = tight.is_solution(problem.solution_from_json(reply.witness))
        return Inspection(reaches, note=f"its solution does not reach the optimum {optimum}")
    if isinstance(exported, Verbatim):
        terms, constant, scale = exported.aim.a, exported.aim.constant, 1
        maximise = exported.aim.sense == "max"
    else:
        objective = objective_of(complete_encoding(model_of(problem)))
        assert objective is not None
        terms, constant, scale = dict(objective.linear), objective.constant, objective.scale
        maximise = objective.maximise
        if reply.cost is not None and kind in ("opb", "wcnf"):
            cost = (optimum * scale - constant) * (-1 if maximise else 1)
            if kind == "wcnf":  # its weights are shifted to be positive
                cost -= sum(min(a, 0) for a in objective.costs().values())
            if cost != reply.cost:
                return Inspection(False, note=f"its o line has {reply.cost}, and not {cost}")
            if reply.values is None:
                return Inspection(True)
    if reply.values is None:
        return Inspection(None)
    point = rounded({name: exactly(x) for name, x in reply.values.items()})
    total, best = total_at(terms, point), rational(optimum * scale - constant)
    share = exactly(max(tolerance.gap, tolerance.rows))
    allowed = share * max(ONE, abs(best)) + play(terms, point, tolerance)
    # Only a point that leans on the rows' tolerance can be better than the optimum.
    shortfall = best - total if maximise else total - best
    value = (fraction(total) + constant) / scale
    shown = value if value.denominator < 10**6 else float(value)
    note = f"its optimum is {shown}, but the truth is {optimum}"
    return Inspection(total == best, shortfall <= allowed, note=note)
