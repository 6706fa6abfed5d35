"""Reductions among the number problems."""

from typing import Any

from reductions.core.reduction import built_in, unchanged
from reductions.problems import Knapsack, Partition, SubsetSum


@built_in(SubsetSum, Partition, lambda n, bits: {"n": n + 1, "bits": bits + 1})
def subset_sum_to_partition(source: SubsetSum) -> Partition:
    """Add |S − 2T|, the difference between a subset of sum T and the rest."""
    return Partition([*source.numbers, abs(sum(source.numbers) - 2 * source.target)])


@subset_sum_to_partition.forward
def _(source: SubsetSum, chosen: Any) -> set[int]:
    lighter = 2 * source.target < sum(source.numbers)
    return {*chosen, len(source.numbers)} if lighter else set(chosen)


@subset_sum_to_partition.backward
def _(source: SubsetSum, side: Any) -> set[int]:
    one, other = set(source.ground()) & set(side), set(source.ground()) - set(side)
    return one if source.accepts(one) else other


@built_in(Partition, SubsetSum, lambda n, bits: {"n": n, "bits": bits + 1})
def partition_to_subset_sum(source: Partition) -> SubsetSum:
    """Double the numbers, so that half of their sum is whole."""
    return SubsetSum([2 * a for a in source.numbers], sum(source.numbers))


@built_in(SubsetSum, Knapsack, lambda n, bits: {"n": n, "bits": bits})
def subset_sum_to_knapsack(source: SubsetSum) -> Knapsack:
    """Each number is a weight and a value, and the target is the capacity and the goal."""
    return Knapsack(source.numbers, source.numbers, source.target, source.target)


for _same in (partition_to_subset_sum, subset_sum_to_knapsack):
    _same.forward(unchanged)
    _same.backward(unchanged)
