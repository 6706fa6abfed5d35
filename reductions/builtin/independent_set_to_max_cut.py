"""Independent Set → Max Cut (folklore)."""

from typing import Any

from exact.model.solutions import Solution
from reductions.core.reduction import bound, built_in
from reductions.problems.graphs.independent_set import IndependentSet
from reductions.problems.graphs.max_cut import MaxCut
from reductions.shapes.graphs import build, nodes_numbered, numbered_edges, numbering

_APEX = 0


@built_in(
    IndependentSet, MaxCut, lambda n, m: {"n": 1 + n + 2 * m, "m": n + 5 * m, "bits": n + 5 * m}
)
def independent_set_to_max_cut(source: IndependentSet) -> MaxCut:
    """Join an apex to every node. An edge uv becomes a path u–a–b–v with a and b joined to the
    apex. Four of these five edges can be cut, but only three if u and v both oppose the apex."""
    edges: list[tuple[Any, Any]] = [(_APEX, v) for v in numbering(source.graph).values()]
    for u, v in numbered_edges(source.graph):
        a, b = (u, v), (v, u)
        edges += [(u, a), (a, b), (b, v), (_APEX, a), (_APEX, b)]
    return MaxCut(build([_APEX], edges), bound(source) + 4 * source.graph.number_of_edges())


@independent_set_to_max_cut.forward
def _(source: IndependentSet, chosen: Solution) -> set[Any]:
    """The side opposite the apex has the set, and each path's nodes that are not next to it."""
    side: set[Any] = {v for node, v in numbering(source.graph).items() if node in chosen}
    for u, v in numbered_edges(source.graph):
        side |= {(a, b) for a, b in ((u, v), (v, u)) if a not in side}
    return side


@independent_set_to_max_cut.backward
def _(source: IndependentSet, side: Solution) -> set[Any]:
    """Dropping one end of an inner edge loses one node, and that edge had lost one cut."""
    opposed = {v for v in numbering(source.graph).values() if (v in side) != (_APEX in side)}
    for u, v in numbered_edges(source.graph):
        if u in opposed:
            opposed.discard(v)
    return nodes_numbered(source.graph, opposed)
