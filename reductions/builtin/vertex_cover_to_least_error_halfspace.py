"""Vertex Cover → Least-error halfspace, after Höffgen, Simon and Van Horn (1995)."""

from exact.model.solutions import Solution
from reductions.core.reduction import built_in
from reductions.problems.graphs.vertex_cover import VertexCover
from reductions.problems.learning.least_error_halfspace import LeastErrorHalfspace
from reductions.shapes.graphs import nodes_numbered, numbered_edges


@built_in(VertexCover, LeastErrorHalfspace, lambda n, m: {"n": n + 2 * m, "d": 2 * n})
def vertex_cover_to_least_error_halfspace(source: VertexCover) -> LeastErrorHalfspace:
    """Each node has two axes, v and v′, whose sum is a negative point. An edge uv has the positive
    points u + v and u′ + v′. They have the same sum as its ends, so one of the four is wrong."""
    nodes = range(1, len(source.graph) + 1)
    axes = [sign * v for v in nodes for sign in (1, -1)]

    def point(*ones: int) -> list[int]:
        return [int(axis in ones) for axis in axes]

    edges = numbered_edges(source.graph)
    positives = [point(sign * u, sign * v) for u, v in edges for sign in (1, -1)]
    return LeastErrorHalfspace(positives, [point(v, -v) for v in nodes], source.k)


@vertex_cover_to_least_error_halfspace.forward
def _(source: VertexCover, cover: Solution) -> Solution:
    first = 2 * source.graph.number_of_edges()
    return {i for i, v in enumerate(source.graph, first) if v in cover}


@vertex_cover_to_least_error_halfspace.backward
def _(source: VertexCover, wrong: Solution) -> Solution:
    """A wrong point of an edge is paid for by one of its ends."""
    ends = [u for u, _ in numbered_edges(source.graph) for _ in range(2)]
    owners = [*ends, *range(1, len(source.graph) + 1)]
    return nodes_numbered(source.graph, {owners[i] for i in wrong})
