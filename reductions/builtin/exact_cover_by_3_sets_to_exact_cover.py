"""Exact Cover by 3-Sets → Exact Cover, of which it is a special case."""

from reductions.core.reduction import built_in, unchanged
from reductions.problems.sets.exact_cover import ExactCover
from reductions.problems.sets.exact_cover_by_3_sets import ExactCoverBy3Sets


@built_in(ExactCoverBy3Sets, ExactCover, lambda n, m: {"n": n, "m": m})
def exact_cover_by_3_sets_to_exact_cover(source: ExactCoverBy3Sets) -> ExactCover:
    """The same instance."""
    return ExactCover(source.universe, source.sets)


exact_cover_by_3_sets_to_exact_cover.forward(unchanged)


exact_cover_by_3_sets_to_exact_cover.backward(unchanged)
