"""`reduce` and `extract`: follow a chain of reductions, and map a solution back along it."""

import os

from exact.check.base import reading
from exact.errors import InputError, Rejected, at, quoted
from exact.model.solutions import Solution
from reductions.builtin import all_reductions
from reductions.chains import through_model
from reductions.chains.search import Chain, best_chain, must_be_affordable
from reductions.core.checking import must_be_an_instance
from reductions.core.files import PathLike, read_text
from reductions.core.problem import Problem, bound_of, is_built_in, model_of, statement
from reductions.core.specialised import Specialised
from reductions.core.user_files import problems_in, run_file
from reductions.formats import instances
from reductions.shapes.shape import Fields
from reductions.shapes.validation import listed


def _stages(source: Problem, chain: Chain) -> list[Problem]:
    must_be_affordable(source, chain)
    stages = [source.copy()]
    for step in chain:
        if type(stages[-1]) is not step.source:
            raise InputError(f"{step.name} does not apply to {stages[-1].name}")
        stages.append(step(stages[-1]))
    return stages


def lacks_bound(problem: Problem) -> bool:
    """Whether it has an objective and no bound, and so is no question of yes or no."""
    if isinstance(problem, Specialised):
        return problem.asks_optimum()
    bound = bound_of(type(problem))
    if statement(type(problem)) != "model" or (bound and vars(problem)[bound.field] is not None):
        return False
    model = model_of(problem)
    return model.objective is not None and model.bound is None


def reduce(source: Problem, to: str) -> Problem:
    """An instance of the problem `to` with the same answer, by the chain that keeps it smallest.

    A discrete problem may also go through its model. The result's `origin` holds the source and
    the chain, for `extract`.
    """
    must_be_an_instance(source)
    kind = type(source)
    if lacks_bound(source):
        bound = bound_of(kind)
        raise InputError(
            f"{source.name} needs its {bound.field if bound else 'bound'} to be reduced"
        )
    # `extract` starts from this record, in which nodes and edges may have another order.
    record = instances.to_json(source)
    source = instances.from_json(record, {source.name: kind})
    chain = best_chain(source, to)
    reduced = _stages(source, chain)[-1]
    reduced.origin.clear()
    reduced.origin.update(chain=[step.name for step in chain], source=record)
    if not is_built_in(kind):
        reduced.origin["own_problem"] = True
    return reduced


def _recorded_source(origin: Fields, using: PathLike | type[Problem] | None) -> Problem:
    own: dict[str, type[Problem]] = {}
    if isinstance(using, type):
        own = {using.name: using}
    elif using is not None:
        own = problems_in(run_file(os.fspath(using), read_text(using)))
    is_own = bool(origin.get("own_problem"))
    with at("origin"):
        source = instances.from_json(origin["source"], own if is_own else None)
    if is_own and is_built_in(type(source)):
        raise InputError(f"its source is your own {source.name}; give --using FILE.py")
    return source


def _recorded_chain(origin: Fields, source: Problem) -> Chain:
    chain: Chain = []
    for name in listed(origin["chain"], "chain"):
        if name in through_model.NAMES and not chain:
            chain.append(through_model.step_named(name, source))
        elif isinstance(name, str) and name in all_reductions():
            chain.append(all_reductions()[name])
        else:
            raise InputError(f"{quoted(origin['chain'])} is not a chain of built-in reductions")
    return chain


def extract(
    reduced: Problem, solution: Solution, using: PathLike | type[Problem] | None = None
) -> tuple[Problem, Solution]:
    """The source of a reduced instance, and a checked solution of it.

    If the source is a problem of your own, give its class or its Python file as `using`.
    Raises Rejected if `solution` does not solve `reduced`.
    """
    if not {"chain", "source"} <= reduced.origin.keys():
        raise InputError(
            "its origin records no chain; only the output of `reduce` can be mapped back"
        )
    source = _recorded_source(reduced.origin, using)
    with at("origin"):
        chain = _recorded_chain(reduced.origin, source)
        stages = _stages(source, chain)
    if not reduced.is_solution(solution):
        raise Rejected("the witness is not a solution of the reduced instance")
    with reading("mapping back"):
        for step, stage in zip(reversed(chain), reversed(stages[:-1]), strict=True):
            assert step.backward_map is not None
            solution = step.backward_map(stage, solution)
    if not source.is_solution(solution):
        raise Rejected("it maps to a non-solution, so the instance is not what its origin says")
    return source, solution
