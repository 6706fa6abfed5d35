"""Partition → Subset Sum (folklore)."""

from reductions.core.reduction import built_in, unchanged
from reductions.problems.numbers.partition import Partition
from reductions.problems.numbers.subset_sum import SubsetSum


@built_in(Partition, SubsetSum, lambda n, bits: {"n": n, "bits": bits + 1})
def partition_to_subset_sum(source: Partition) -> SubsetSum:
    """Double the numbers, so that half of their sum is whole."""
    return SubsetSum([2 * a for a in source.numbers], sum(source.numbers))


partition_to_subset_sum.forward(unchanged)
partition_to_subset_sum.backward(unchanged)
