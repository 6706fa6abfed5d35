"""Exact Cover → Subset Sum, after Karp (1972)."""

from reductions.core.reduction import built_in, unchanged
from reductions.problems.numbers.subset_sum import SubsetSum
from reductions.problems.sets.exact_cover import ExactCover


@built_in(
    ExactCover, SubsetSum, lambda n, m: {"n": m, "bits": (n + 1) * (m + 1) + 1}, parsimonious=True
)
def exact_cover_to_subset_sum(source: ExactCover) -> SubsetSum:
    """A digit for each element, wide enough never to carry. Each must add up to 1."""
    width = len(source.sets).bit_length() + 1
    digit = {e: 1 << width * i for i, e in enumerate(source.universe)}
    return SubsetSum(
        [sum(digit[e] for e in members) for members in source.sets], sum(digit.values())
    )


exact_cover_to_subset_sum.forward(unchanged)


exact_cover_to_subset_sum.backward(unchanged)
