"""Partition → Max Cut, after Karp (1972)."""

from fractions import Fraction
from itertools import combinations

from reductions.core.reduction import built_in, unchanged
from reductions.problems.graphs.max_cut import MaxCut
from reductions.problems.numbers.partition import Partition
from reductions.shapes.graphs import build


@built_in(Partition, MaxCut, lambda n, bits: {"n": n, "m": n * n, "bits": 2 * bits})
def partition_to_max_cut(source: Partition) -> MaxCut:
    """Two numbers are joined by their product. A cut then weighs the product of its sides' sums,
    which is greatest where they are equal."""
    a = source.numbers
    edges = [(i, j, {"weight": a[i] * a[j]}) for i, j in combinations(range(len(a)), 2)]
    return MaxCut(build(range(len(a)), edges), Fraction(sum(a) ** 2, 4))


partition_to_max_cut.forward(unchanged)


partition_to_max_cut.backward(unchanged)
