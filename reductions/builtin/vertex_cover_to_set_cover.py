"""Vertex Cover → Set Cover."""

from typing import Any

from exact.model.solutions import Solution
from reductions.core.reduction import built_in
from reductions.problems.graphs.vertex_cover import VertexCover
from reductions.problems.sets.set_cover import SetCover


@built_in(VertexCover, SetCover, lambda n, m: {"n": m, "m": n})
def vertex_cover_to_set_cover(source: VertexCover) -> SetCover:
    """The edges are the elements, and each node is the set of its edges."""
    sets: dict[Any, list[Any]] = {v: [] for v in source.graph}
    for e, edge in enumerate(source.graph.edges):
        for v in edge:
            sets[v].append(e)
    return SetCover(list(range(source.graph.number_of_edges())), list(sets.values()), source.k)


@vertex_cover_to_set_cover.forward
def _(source: VertexCover, cover: Solution) -> set[int]:
    return {i for i, v in enumerate(source.graph) if v in cover}


@vertex_cover_to_set_cover.backward
def _(source: VertexCover, chosen: Solution) -> set[Any]:
    return {v for i, v in enumerate(source.graph) if i in chosen}
