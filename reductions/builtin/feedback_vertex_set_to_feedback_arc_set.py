"""Feedback Vertex Set → Feedback Arc Set, after Karp (1972)."""

from exact.model.solutions import Solution
from reductions.core.reduction import built_in
from reductions.problems.graphs.feedback_arc_set import FeedbackArcSet
from reductions.problems.graphs.feedback_vertex_set import FeedbackVertexSet
from reductions.shapes.graphs import build, nodes_numbered, numbered_edges, numbering


@built_in(FeedbackVertexSet, FeedbackArcSet, lambda n, m: {"n": 2 * n, "m": n + m})
def feedback_vertex_set_to_feedback_arc_set(source: FeedbackVertexSet) -> FeedbackArcSet:
    """Each node becomes an arc, which all its cycles pass."""
    arcs = [(-v, v) for v in range(1, len(source.graph) + 1)]
    arcs += [(u, -v) for u, v in numbered_edges(source.graph)]
    return FeedbackArcSet(build((), arcs, directed=True), source.k)


@feedback_vertex_set_to_feedback_arc_set.forward
def _(source: FeedbackVertexSet, gone: Solution) -> Solution:
    return {(-v, v) for node, v in numbering(source.graph).items() if node in gone}


@feedback_vertex_set_to_feedback_arc_set.backward
def _(source: FeedbackVertexSet, gone: Solution) -> Solution:
    return nodes_numbered(source.graph, {abs(u) for u, _ in gone})
