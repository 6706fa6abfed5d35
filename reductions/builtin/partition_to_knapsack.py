"""Partition → Knapsack, after Garey and Johnson (1979)."""

from reductions.core.reduction import built_in, unchanged
from reductions.problems.numbers.knapsack import Knapsack
from reductions.problems.numbers.partition import Partition


@built_in(Partition, Knapsack, lambda n, bits: {"n": n, "bits": bits + 1})
def partition_to_knapsack(source: Partition) -> Knapsack:
    """Double the numbers. Each is a weight and a value, and their old sum is the capacity and the
    goal."""
    doubled, total = [2 * a for a in source.numbers], sum(source.numbers)
    return Knapsack(doubled, doubled, total, total)


partition_to_knapsack.forward(unchanged)


partition_to_knapsack.backward(unchanged)
