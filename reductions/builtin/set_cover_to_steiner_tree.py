"""Set Cover → Steiner Tree, after Karp (1972)."""

from collections.abc import Hashable

from exact.model.solutions import Solution
from reductions.core.reduction import bound, built_in
from reductions.problems.graphs.steiner_tree import SteinerTree
from reductions.problems.sets.set_cover import SetCover
from reductions.shapes.graphs import (
    build,
)
from reductions.shapes.set_systems import holders


@built_in(SetCover, SteinerTree, lambda n, m: {"n": n + m + 1, "m": m + n * m, "bits": n + m + 2})
def set_cover_to_steiner_tree(source: SetCover) -> SteinerTree:
    """A root is joined to the sets, and these to their elements by edges so heavy that each element
    has only one. The elements and the root are the terminals."""
    m, edges = len(source.sets), list[tuple[Hashable, Hashable, dict[str, int]]]()
    k, elements = min(bound(source), m), range(-len(source.universe), 0)
    edges += [("root", i, {"weight": 1}) for i in range(m)]
    for e, own in zip(elements, holders(source.universe, source.sets), strict=True):
        edges += [(i, e, {"weight": m + 1}) for i in own]
    graph = build(["root", *range(m), *elements], edges)
    return SteinerTree(graph, ["root", *elements], k + (m + 1) * len(elements))


@set_cover_to_steiner_tree.forward
def _(source: SetCover, chosen: Solution) -> Solution:
    tree: set[tuple[Hashable, Hashable]] = {("root", i) for i in chosen}
    for e, own in enumerate(holders(source.universe, source.sets), -len(source.universe)):
        tree.add((next(i for i in own if i in chosen), e))
    return tree


@set_cover_to_steiner_tree.backward
def _(source: SetCover, tree: Solution) -> Solution:
    return {v for edge in tree if "root" in edge for v in edge if v != "root"}
