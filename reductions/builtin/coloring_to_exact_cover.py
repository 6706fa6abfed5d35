"""Coloring → Exact Cover, after Karp (1972)."""

from itertools import product
from typing import Any

from exact.model.solutions import Solution
from reductions.core.reduction import built_in
from reductions.problems.graphs.coloring import Coloring
from reductions.problems.sets.exact_cover import ExactCover
from reductions.shapes.graphs import numbering


@built_in(
    Coloring, ExactCover, lambda n, m, colours: {"n": n + m * colours, "m": (n + m) * colours}
)
def coloring_to_exact_cover(source: Coloring) -> ExactCover:
    """Giving a node a colour covers the node, and that colour on each of its edges. Singletons
    cover the pairs of an edge and a colour that are left."""
    position, palette = numbering(source.graph), range(source.sizes()["colours"])

    def pair(u: Any, v: Any, colour: int) -> Any:
        return *sorted((position[u], position[v])), colour

    sets = [
        [position[v], *(pair(u, v, colour) for u in source.graph[v])]
        for v, colour in product(source.graph, palette)
    ]
    pairs = [pair(u, v, colour) for (u, v), colour in product(source.graph.edges, palette)]
    return ExactCover([*position.values(), *pairs], sets + [[each] for each in pairs])


@coloring_to_exact_cover.forward
def _(source: Coloring, colours: Solution) -> set[int]:
    # With more colours than nodes, only the first few are on offer.
    rank = {colour: i for i, colour in enumerate(sorted(set(colours.values())))}
    palette = range(source.sizes()["colours"])
    taken = [rank[colours[v]] == colour for v, colour in product(source.graph, palette)]
    for (u, v), colour in product(source.graph.edges, palette):
        taken.append(colour not in (rank[colours[u]], rank[colours[v]]))
    return {i for i, is_taken in enumerate(taken) if is_taken}


@coloring_to_exact_cover.backward
def _(source: Coloring, chosen: Solution) -> dict[Any, int]:
    choices = enumerate(product(source.graph, range(source.sizes()["colours"])))
    return dict(choice for i, choice in choices if i in chosen)
