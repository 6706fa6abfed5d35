"""Independent Set, Clique and Vertex Cover are one problem, seen through complements."""

from __future__ import annotations

from itertools import combinations
from typing import TYPE_CHECKING, Any

from reductions.core.reduction import built_in, unchanged
from reductions.problems import Clique, IndependentSet, SetCover, VertexCover
from reductions.shapes.graphs import NodeSelection, build

if TYPE_CHECKING:
    from reductions.shapes.graphs import Graph


def _complement(graph: Graph) -> Graph:
    return build(graph, (pair for pair in combinations(graph, 2) if not graph.has_edge(*pair)))


def _other_nodes(source: NodeSelection, chosen: Any) -> set[Any]:
    return set(source.graph) - set(chosen)


@built_in(IndependentSet, Clique, lambda n, m: {"n": n, "m": n * (n - 1) / 2})
def independent_set_to_clique(source: IndependentSet) -> Clique:
    """The complement graph."""
    return Clique(_complement(source.graph), source.k)


@built_in(Clique, IndependentSet, lambda n, m: {"n": n, "m": n * (n - 1) / 2})
def clique_to_independent_set(source: Clique) -> IndependentSet:
    """The complement graph."""
    return IndependentSet(_complement(source.graph), source.k)


@built_in(IndependentSet, VertexCover, lambda n, m: {"n": n + 2, "m": m + 1})
def independent_set_to_vertex_cover(source: IndependentSet) -> VertexCover:
    """The nodes outside an independent set cover the edges."""
    if source.k > len(source.graph):
        return VertexCover(build((), [(0, 1)]), 0)
    return VertexCover(source.graph, len(source.graph) - source.k)


@built_in(VertexCover, IndependentSet, lambda n, m: {"n": n, "m": m})
def vertex_cover_to_independent_set(source: VertexCover) -> IndependentSet:
    """The nodes outside a cover are independent."""
    return IndependentSet(source.graph, max(len(source.graph) - source.k, 0))


for _pair, _map in (
    ((independent_set_to_clique, clique_to_independent_set), unchanged),
    ((independent_set_to_vertex_cover, vertex_cover_to_independent_set), _other_nodes),
):
    for _each in _pair:
        _each.forward(_map)
        _each.backward(_map)


@built_in(VertexCover, SetCover, lambda n, m: {"n": m, "m": n})
def vertex_cover_to_set_cover(source: VertexCover) -> SetCover:
    """The edges are the elements, and each node is the set of its edges."""
    sets: dict[Any, list[Any]] = {v: [] for v in source.graph}
    for e, edge in enumerate(source.graph.edges):
        for v in edge:
            sets[v].append(e)
    return SetCover(list(range(source.graph.number_of_edges())), list(sets.values()), source.k)


vertex_cover_to_set_cover.forward(lambda source, cover: {source.variables()[v] - 1 for v in cover})
vertex_cover_to_set_cover.backward(lambda source, chosen: source.decode({i + 1 for i in chosen}))
