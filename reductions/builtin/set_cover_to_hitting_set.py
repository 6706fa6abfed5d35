"""Set Cover → Hitting Set (folklore)."""

from reductions.core.reduction import built_in, unchanged
from reductions.problems.sets.hitting_set import HittingSet
from reductions.problems.sets.set_cover import SetCover
from reductions.shapes.set_systems import holders


@built_in(SetCover, HittingSet, lambda n, m: {"n": m, "m": n}, parsimonious=True)
def set_cover_to_hitting_set(source: SetCover) -> HittingSet:
    """Sets and elements change places."""
    return HittingSet(
        list(range(len(source.sets))),
        list(map(list, holders(source.universe, source.sets))),
        source.k,
    )


set_cover_to_hitting_set.forward(unchanged)


set_cover_to_hitting_set.backward(unchanged)
