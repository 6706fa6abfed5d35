"""Subset Sum → Partition, after Karp (1972)."""

from exact.model.solutions import Solution
from reductions.core.reduction import built_in
from reductions.problems.numbers.partition import Partition
from reductions.problems.numbers.subset_sum import SubsetSum


@built_in(SubsetSum, Partition, lambda n, bits: {"n": n + 1, "bits": bits + 1})
def subset_sum_to_partition(source: SubsetSum) -> Partition:
    """Add |S − 2T|, the difference between a subset of sum T and the rest."""
    return Partition([*source.numbers, abs(sum(source.numbers) - 2 * source.target)])


@subset_sum_to_partition.forward
def _(source: SubsetSum, chosen: Solution) -> set[int]:
    lighter = 2 * source.target < sum(source.numbers)
    return {*chosen, len(source.numbers)} if lighter else set(chosen)


@subset_sum_to_partition.backward
def _(source: SubsetSum, side: Solution) -> set[int]:
    indices = set(range(len(source.numbers)))
    one = indices & set(side)
    return one if sum(source.numbers[i] for i in one) == source.target else indices - one
