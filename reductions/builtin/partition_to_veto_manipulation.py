"""Partition → Veto Manipulation, after Conitzer, Sandholm and Lang (2007)."""

from reductions.core.reduction import built_in, unchanged
from reductions.problems.learning.veto_manipulation import VetoManipulation
from reductions.problems.numbers.partition import Partition


@built_in(Partition, VetoManipulation, lambda n, bits: {"n": n, "bits": bits + 2})
def partition_to_veto_manipulation(source: Partition) -> VetoManipulation:
    """The weights are twice the numbers. The favourite has as many vetoes as half of them make, and
    each rival has one."""
    return VetoManipulation([2 * a for a in source.numbers], sum(source.numbers), 1, 1)


partition_to_veto_manipulation.forward(unchanged)


partition_to_veto_manipulation.backward(unchanged)
