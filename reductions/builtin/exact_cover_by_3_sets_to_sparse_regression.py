"""Exact Cover by 3-Sets → Sparse Regression, after Natarajan (1995)."""

from reductions.core.reduction import built_in, unchanged
from reductions.problems.learning.sparse_regression import SparseRegression
from reductions.problems.sets.exact_cover_by_3_sets import ExactCoverBy3Sets


@built_in(ExactCoverBy3Sets, SparseRegression, lambda n, m: {"n": m, "m": n})
def exact_cover_by_3_sets_to_sparse_regression(source: ExactCoverBy3Sets) -> SparseRegression:
    """The sets are the columns, and b is all ones. With a third as many columns as rows, they
    cannot overlap."""
    columns = [[int(e in members) for e in source.universe] for members in source.sets]
    return SparseRegression(columns, [1] * len(source.universe), len(source.universe) // 3)


exact_cover_by_3_sets_to_sparse_regression.forward(unchanged)


exact_cover_by_3_sets_to_sparse_regression.backward(unchanged)
