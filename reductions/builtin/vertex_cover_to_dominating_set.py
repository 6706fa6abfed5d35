"""Vertex Cover → Dominating Set, after Garey and Johnson (1979)."""

from itertools import combinations

from exact.model.solutions import Solution
from reductions.core.reduction import built_in
from reductions.problems.graphs.dominating_set import DominatingSet
from reductions.problems.graphs.vertex_cover import VertexCover
from reductions.shapes.graphs import build, nodes_numbered, numbered_edges, numbering


@built_in(VertexCover, DominatingSet, lambda n, m: {"n": n + m, "m": 3 * m})
def vertex_cover_to_dominating_set(source: VertexCover) -> DominatingSet:
    """Each edge becomes a triangle with a new node. Nodes with no edge are left out."""
    edges = [
        pair for u, v in numbered_edges(source.graph) for pair in combinations((u, v, (u, v)), 2)
    ]
    return DominatingSet(build((), edges), source.k)


@vertex_cover_to_dominating_set.forward
def _(source: VertexCover, cover: Solution) -> Solution:
    return {
        v for node, v in numbering(source.graph).items() if node in cover and source.graph[node]
    }


@vertex_cover_to_dominating_set.backward
def _(source: VertexCover, chosen: Solution) -> Solution:
    return nodes_numbered(source.graph, {v if isinstance(v, int) else v[0] for v in chosen})
