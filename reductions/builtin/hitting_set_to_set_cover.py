"""Hitting Set → Set Cover (folklore)."""

from exact.model.solutions import Solution
from reductions.core.reduction import built_in
from reductions.problems.sets.hitting_set import HittingSet
from reductions.problems.sets.set_cover import SetCover
from reductions.shapes.set_systems import holders


@built_in(HittingSet, SetCover, lambda n, m: {"n": m, "m": n}, parsimonious=True)
def hitting_set_to_set_cover(source: HittingSet) -> SetCover:
    """Sets and elements change places."""
    return SetCover(
        list(range(len(source.sets))),
        list(map(list, holders(source.universe, source.sets))),
        source.k,
    )


@hitting_set_to_set_cover.forward
def _(source: HittingSet, chosen: Solution) -> Solution:
    return {i for i, e in enumerate(source.universe) if e in chosen}


@hitting_set_to_set_cover.backward
def _(source: HittingSet, chosen: Solution) -> Solution:
    return {source.universe[i] for i in chosen}
