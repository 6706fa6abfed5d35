"""Partition → Bin Packing, after Garey and Johnson (1979)."""

from exact.model.solutions import Solution
from reductions.core.reduction import built_in
from reductions.problems.numbers.partition import Partition
from reductions.problems.scheduling.bin_packing import BinPacking


@built_in(Partition, BinPacking, lambda n, bits: {"n": n, "bits": bits + 2})
def partition_to_bin_packing(source: Partition) -> BinPacking:
    """Two bins that hold half of the doubled numbers each."""
    return BinPacking([2 * a for a in source.numbers], sum(source.numbers), 2)


@partition_to_bin_packing.forward
def _(source: Partition, side: Solution) -> Solution:
    return [int((i in side) != (0 in side)) for i in range(len(source.numbers))]


@partition_to_bin_packing.backward
def _(source: Partition, place: Solution) -> Solution:
    return {i for i, j in enumerate(place) if j}
