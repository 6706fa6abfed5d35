"""Dominating Set → Set Cover (folklore)."""

from collections.abc import Hashable

from exact.model.solutions import Solution
from reductions.core.reduction import built_in
from reductions.problems.graphs.dominating_set import DominatingSet
from reductions.problems.sets.set_cover import SetCover
from reductions.shapes.graphs import numbering


@built_in(DominatingSet, SetCover, lambda n: {"n": n, "m": n}, parsimonious=True)
def dominating_set_to_set_cover(source: DominatingSet) -> SetCover:
    """Each node is the set of itself and its neighbours."""
    at = numbering(source.graph)
    sets: list[list[Hashable]] = [
        [at[u] for u in (v, *others)] for v, others in source.graph.adjacency()
    ]
    return SetCover(list(at.values()), sets, source.k)


@dominating_set_to_set_cover.forward
def _(source: DominatingSet, chosen: Solution) -> Solution:
    return {i for i, v in enumerate(source.graph) if v in chosen}


@dominating_set_to_set_cover.backward
def _(source: DominatingSet, chosen: Solution) -> Solution:
    return {v for i, v in enumerate(source.graph) if i in chosen}
