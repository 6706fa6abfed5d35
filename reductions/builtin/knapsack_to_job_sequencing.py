"""Knapsack → Job Sequencing, after Karp (1972)."""

from reductions.core.reduction import built_in, unchanged
from reductions.problems.numbers.knapsack import Knapsack
from reductions.problems.scheduling.job_sequencing import JobSequencing


@built_in(Knapsack, JobSequencing, lambda n, bits: {"n": n + 1, "bits": bits + n + 1})
def knapsack_to_job_sequencing(source: Knapsack) -> JobSequencing:
    """An item is a job whose deadline is the capacity, and whose value is lost if it is late."""
    assert source.goal is not None
    spare = sum(source.values) - source.goal
    if spare < 0:
        return JobSequencing([1], [0], [1], 0)
    deadlines = [source.capacity] * len(source.weights)
    return JobSequencing(source.weights, deadlines, source.values, spare)


knapsack_to_job_sequencing.forward(unchanged)


knapsack_to_job_sequencing.backward(unchanged)
