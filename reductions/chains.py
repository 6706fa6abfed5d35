"""Follow a chain of built-in reductions, and map a solution back along it."""

from __future__ import annotations

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import TYPE_CHECKING, Any

from exact import limits
from exact.check.base import reading
from exact.errors import InputError, Rejected, at, quoted
from reductions import problems
from reductions.builtin import all_reductions
from reductions.core.checking import must_be_an_instance
from reductions.core.problem import Problem, bound_of, defines, model_of, shapes
from reductions.core.reduction import AnyReduction
from reductions.formats import instances
from reductions.shapes.numbers import Numbers
from reductions.shapes.validation import listed

if TYPE_CHECKING:
    import networkx as nx

Chain = list[AnyReduction]
Sizes = dict[str, int]
_CHAINS_KEPT = 8  # to each problem
LARGEST_ESTIMATE = 100_000_000  # about the bytes of the instance's file


def reduction_graph() -> nx.DiGraph[str]:
    import networkx as nx

    return nx.DiGraph([(each.source.name, each.target.name) for each in all_reductions().values()])


def _after(step: AnyReduction, sizes: Sizes) -> tuple[int, Sizes]:
    """About the bytes of the step's output, and bounds on its measures."""
    sizes = {key: math.ceil(bound) for key, bound in step.bounds(sizes).items()}
    target: type = step.target
    lists = any(isinstance(shape, Numbers) for shape in shapes(target))
    entries = sum(size for key, size in sizes.items() if key != "k")
    return 20 * entries + (sizes["n"] * sizes["bits"] if lists else 0), sizes


def _estimate(source: Problem, chain: Chain) -> tuple[int, Sizes]:
    """About the bytes of the largest instance on the way, and bounds on the last one's sizes."""
    sizes, largest = source.sizes(), 0
    for step in chain:
        size, sizes = _after(step, sizes)
        largest = max(largest, size)
    return largest, sizes


def _affordable(source: Problem, chain: Chain) -> None:
    size, sizes = _estimate(source, chain)
    if size > LARGEST_ESTIMATE or sizes.get("d", 0) > limits.DIMENSION:
        measures = ", ".join(f"{key} ≤ {value:,}" for key, value in sizes.items())
        raise InputError(
            f"the result would be too large: an estimated {size:,} bytes ({measures}) by way of "
            f"{', '.join(step.name for step in chain)}; the limit is {LARGEST_ESTIMATE:,} bytes"
        )


def best_chain(source: Problem, to: str, reductions: Iterable[AnyReduction] | None = None) -> Chain:
    """Best first, by the largest instance on the way and then by length.

    A chain is dropped where an earlier one reached the same problem with no measure larger.
    """
    leaving: dict[str, list[AnyReduction]] = defaultdict(list)
    for step in all_reductions().values() if reductions is None else reductions:
        leaving[step.source.name].append(step)
    goal, order = problems.named(to).name, count()
    reached: dict[str, list[Sizes]] = defaultdict(list)
    waiting: list[tuple[int, int, int, Chain, Sizes]] = [(0, 0, next(order), [], source.sizes())]
    while waiting:
        largest, _, _, chain, sizes = heapq.heappop(waiting)
        here = chain[-1].target.name if chain else source.name
        if here == goal:
            return chain
        if len(reached[here]) >= _CHAINS_KEPT or any(_within(old, sizes) for old in reached[here]):
            continue
        reached[here].append(sizes)
        visited = {source.name, *(step.target.name for step in chain)}
        for step in leaving[here]:
            if step.target.name not in visited:
                size, after = _after(step, sizes)
                entry = max(largest, size), len(chain) + 1, next(order), [*chain, step], after
                heapq.heappush(waiting, entry)
    raise InputError(f"no chain of reductions leads from {source.name} to {to}")


def _within(small: Sizes, large: Sizes) -> bool:
    return all(key in small and small[key] <= size for key, size in large.items())


def _stages(source: Problem, chain: Chain) -> list[Problem]:
    _affordable(source, chain)
    stages = [source.copy()]
    for step in chain:
        if type(stages[-1]) is not step.source:
            raise InputError(f"{step.name} does not apply to {stages[-1].name}")
        stages.append(step(stages[-1]))
    return stages


def _has_objective(problem: Problem) -> bool:
    """A MixedProgram may have none, and then it has no bound either."""
    return not defines(type(problem), "model") or model_of(problem).objective is not None


def reduce(source: Problem, to: str) -> Problem:
    """An instance of the problem `to` with the same answer, by the chain that keeps it smallest.

    Its `origin` holds the source and the chain, for `extract`.
    """
    must_be_an_instance(source)
    bound = bound_of(type(source))
    if bound and vars(source)[bound.field] is None and _has_objective(source):
        raise InputError(f"{source.name} needs its {bound.field} to be reduced")
    try:
        chain = best_chain(source, to)
        reduced = _stages(source, chain)[-1]
    except InputError as error:
        if to == "sat" and (defines(type(source), "model") or defines(type(source), "constraints")):
            raise InputError(f"{error}; `export` to a .cnf file encodes it directly") from None
        raise
    reduced.origin.clear()
    reduced.origin.update(chain=[step.name for step in chain], source=instances.to_json(source))
    return reduced


def extract(reduced: Problem, solution: Any) -> tuple[Problem, Any]:
    """The source of a reduced instance, and a checked solution of it.

    Raises Rejected if `solution` does not solve `reduced`.
    """
    if not {"chain", "source"} <= reduced.origin.keys():
        raise InputError(
            "its origin records no chain; only the output of `reduce` can be mapped back"
        )
    with at("origin"):
        source, names = (
            instances.from_json(reduced.origin["source"]),
            listed(reduced.origin["chain"], "chain"),
        )
        if not all(isinstance(name, str) and name in all_reductions() for name in names):
            raise InputError(f"{quoted(names)} is not a chain of built-in reductions")
        chain = [all_reductions()[name] for name in names]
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
