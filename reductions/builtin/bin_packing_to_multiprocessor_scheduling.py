"""Bin Packing → Multiprocessor Scheduling, after Garey and Johnson (1979)."""

from reductions.core.reduction import bound, built_in, unchanged
from reductions.problems.scheduling.bin_packing import BinPacking
from reductions.problems.scheduling.multiprocessor_scheduling import MultiprocessorScheduling


@built_in(BinPacking, MultiprocessorScheduling, lambda n, bits: {"n": n, "bits": bits})
def bin_packing_to_multiprocessor_scheduling(source: BinPacking) -> MultiprocessorScheduling:
    """A bin is a machine, and its capacity the deadline."""
    return MultiprocessorScheduling(source.weights, bound(source), source.capacity)


bin_packing_to_multiprocessor_scheduling.forward(unchanged)


bin_packing_to_multiprocessor_scheduling.backward(unchanged)
