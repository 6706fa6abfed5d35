"""Exact Cover by 3-Sets → Set Cover, after Garey and Johnson (1979)."""

from reductions.core.reduction import built_in, unchanged
from reductions.problems.sets.exact_cover_by_3_sets import ExactCoverBy3Sets
from reductions.problems.sets.set_cover import SetCover


@built_in(ExactCoverBy3Sets, SetCover, lambda n, m: {"n": n, "m": m})
def exact_cover_by_3_sets_to_set_cover(source: ExactCoverBy3Sets) -> SetCover:
    """A cover by a third as many sets as there are elements has no room for an overlap."""
    return SetCover(source.universe, source.sets, len(source.universe) // 3)


exact_cover_by_3_sets_to_set_cover.forward(unchanged)


exact_cover_by_3_sets_to_set_cover.backward(unchanged)
