"""Vertex Cover → Feedback Vertex Set, after Karp (1972)."""

from reductions.core.reduction import built_in, unchanged
from reductions.problems.graphs.feedback_vertex_set import FeedbackVertexSet
from reductions.problems.graphs.vertex_cover import VertexCover


@built_in(VertexCover, FeedbackVertexSet, lambda n, m: {"n": n, "m": 2 * m})
def vertex_cover_to_feedback_vertex_set(source: VertexCover) -> FeedbackVertexSet:
    """Each edge becomes a cycle of two arcs."""
    return FeedbackVertexSet(source.graph.to_directed(), source.k)


vertex_cover_to_feedback_vertex_set.forward(unchanged)


vertex_cover_to_feedback_vertex_set.backward(unchanged)
