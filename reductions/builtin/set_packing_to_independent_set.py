"""Set Packing → Independent Set (folklore)."""

from itertools import combinations

from reductions.core.reduction import built_in, unchanged
from reductions.problems.graphs.independent_set import IndependentSet
from reductions.problems.sets.set_packing import SetPacking
from reductions.shapes.graphs import build
from reductions.shapes.set_systems import holders


@built_in(SetPacking, IndependentSet, lambda m: {"n": m, "m": m * m}, parsimonious=True)
def set_packing_to_independent_set(source: SetPacking) -> IndependentSet:
    """Sets that meet are joined."""
    meeting = (
        pair for own in holders(source.universe, source.sets) for pair in combinations(own, 2)
    )
    return IndependentSet(build(range(len(source.sets)), meeting), source.k)


set_packing_to_independent_set.forward(unchanged)


set_packing_to_independent_set.backward(unchanged)
