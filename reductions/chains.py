"""Follow a chain of built-in reductions, and map a solution back along it."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from exact import limits
from exact.check.base import reading
from exact.errors import InputError, Rejected, at, quoted
from reductions import problems
from reductions.builtin import REDUCTIONS
from reductions.core.reduction import Reduction
from reductions.formats import instances
from reductions.problems import Problem
from reductions.shapes.validation import listed

if TYPE_CHECKING:
    import networkx as nx

Chain = list[Reduction[Any, Any]]
LARGEST_ESTIMATE = 100_000_000  # about the bytes of the instance's file


def reduction_graph() -> nx.DiGraph[str]:
    import networkx as nx

    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from(problems.PROBLEMS)
    for each in REDUCTIONS.values():
        graph.add_edge(each.source.name, each.target.name, reduction=each)
    return graph


def _estimate(source: Problem, chain: Chain) -> tuple[int, dict[str, int]]:
    """About the bytes of the largest instance on the way, and bounds on the last one's sizes."""
    sizes, largest = source.sizes(), 0
    for step in chain:
        sizes = {key: math.ceil(bound) for key, bound in step.bounds(sizes).items()}
        numbers = sizes["n"] * sizes.get("bits", 0) if step.target.name != "integer-program" else 0
        largest = max(largest, 20 * (sum(sizes.values())) + numbers)
    return largest, sizes


def _affordable(source: Problem, chain: Chain) -> None:
    size, sizes = _estimate(source, chain)
    if size > LARGEST_ESTIMATE or sizes.get("d", 0) > limits.DIMENSION:
        measures = ", ".join(f"{key} ≤ {value:,}" for key, value in sizes.items())
        raise InputError(
            f"the result would be too large: an estimated {size:,} bytes ({measures}) by way of "
            f"{', '.join(step.name for step in chain)}; the limit is {LARGEST_ESTIMATE:,} bytes"
        )


def best_chain(source: Problem, to: str) -> Chain:
    import networkx as nx

    graph = reduction_graph()
    paths = (
        nx.all_simple_paths(graph, source.name, problems.named(to).name)
        if source.name in graph
        else ()
    )
    chains = [[graph.edges[edge]["reduction"] for edge in pairwise(path)] for path in paths]
    if not chains:
        raise InputError(f"no chain of reductions leads from {source.name} to {to}")
    return min(chains, key=lambda chain: (_estimate(source, chain)[0], len(chain)))


def _stages(source: Problem, chain: Chain) -> list[Problem]:
    _affordable(source, chain)
    stages = [source.copy()]
    for step in chain:
        if type(stages[-1]) is not step.source:
            raise InputError(f"{step.name} does not apply to {stages[-1].name}")
        stages.append(step(stages[-1]))
    return stages


def reduce(source: Problem, to: str) -> Problem:
    """An instance of the problem `to` with the same answer, by the chain that keeps it smallest.

    Its `origin` holds the source and the chain, for `extract`.
    """
    try:
        chain = best_chain(source, to)
        reduced = _stages(source, chain)[-1]
    except InputError as error:
        if to == "sat" and source.name not in ("serm", "game"):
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
        if not all(isinstance(name, str) and name in REDUCTIONS for name in names):
            raise InputError(f"{quoted(names)} is not a chain of built-in reductions")
        chain = [REDUCTIONS[name] for name in names]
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
