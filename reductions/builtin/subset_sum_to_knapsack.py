"""Subset Sum → Knapsack, after Garey and Johnson (1979)."""

from reductions.core.reduction import built_in, unchanged
from reductions.problems.numbers.knapsack import Knapsack
from reductions.problems.numbers.subset_sum import SubsetSum


@built_in(SubsetSum, Knapsack, lambda n, bits: {"n": n, "bits": bits})
def subset_sum_to_knapsack(source: SubsetSum) -> Knapsack:
    """Each number is a weight and a value, and the target is the capacity and the goal."""
    return Knapsack(source.numbers, source.numbers, source.target, source.target)


subset_sum_to_knapsack.forward(unchanged)
subset_sum_to_knapsack.backward(unchanged)
