"""3-Dimensional Matching → Exact Cover by 3-Sets, after Garey and Johnson (1979)."""

from collections.abc import Hashable

from reductions.core.reduction import built_in, unchanged
from reductions.problems.sets.exact_cover_by_3_sets import ExactCoverBy3Sets
from reductions.problems.sets.three_dimensional_matching import ThreeDimensionalMatching


@built_in(
    ThreeDimensionalMatching,
    ExactCoverBy3Sets,
    lambda n, m: {"n": 3 * n, "m": m},
    parsimonious=True,
)
def three_dimensional_matching_to_exact_cover_by_3_sets(
    source: ThreeDimensionalMatching,
) -> ExactCoverBy3Sets:
    """Each value of each coordinate is an element."""
    sets: list[list[Hashable]] = [
        [3 * x + axis for axis, x in enumerate(point)] for point in source.points
    ]
    return ExactCoverBy3Sets(list(range(3 * source.n)), sets)


three_dimensional_matching_to_exact_cover_by_3_sets.forward(unchanged)


three_dimensional_matching_to_exact_cover_by_3_sets.backward(unchanged)
