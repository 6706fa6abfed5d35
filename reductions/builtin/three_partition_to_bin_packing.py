"""3-Partition → Bin Packing, after Garey and Johnson (1979)."""

from reductions.core.reduction import built_in, unchanged
from reductions.problems.numbers.three_partition import ThreePartition
from reductions.problems.scheduling.bin_packing import BinPacking


@built_in(ThreePartition, BinPacking, lambda n, bits: {"n": n, "bits": bits + 2 * n + 3})
def three_partition_to_bin_packing(source: ThreePartition) -> BinPacking:
    """Add so much to each number that a bin holds no more than three."""
    count, total = len(source.numbers) // 3, sum(source.numbers)
    weights = [count * (a + total + 1) for a in source.numbers]
    return BinPacking(weights, 3 * count * (total + 1) + total, count)


three_partition_to_bin_packing.forward(unchanged)


three_partition_to_bin_packing.backward(unchanged)
