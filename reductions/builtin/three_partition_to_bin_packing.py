"""3-Partition → Bin Packing, after Garey and Johnson (1979)."""

from exact.model.solutions import Solution
from reductions.core.reduction import built_in
from reductions.problems.numbers.three_partition import ThreePartition
from reductions.problems.scheduling.bin_packing import BinPacking


@built_in(ThreePartition, BinPacking, lambda n, bits: {"n": n, "bits": bits + 2 * n + 3})
def three_partition_to_bin_packing(source: ThreePartition) -> BinPacking:
    """Add so much to each number that a bin holds no more than three."""
    count, total = len(source.numbers) // 3, sum(source.numbers)
    weights = [count * (a + total + 1) for a in source.numbers]
    return BinPacking(weights, 3 * count * (total + 1) + total, count)


@three_partition_to_bin_packing.forward
def _(source: ThreePartition, triples: Solution) -> Solution:
    place = {i: j for j, triple in enumerate(sorted(triples)) for i in triple}
    return [place[i] for i in range(len(source.numbers))]


@three_partition_to_bin_packing.backward
def _(source: ThreePartition, place: Solution) -> Solution:
    return {tuple(i for i, own in enumerate(place) if own == j) for j in set(place)}
