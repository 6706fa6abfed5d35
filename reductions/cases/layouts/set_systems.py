"""Set systems. Their families come from graphs: edges, stars and neighbourhoods."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, combinations_with_replacement

from exact import limits
from reductions.cases.layouts.graphs import graph_families
from reductions.cases.layouts.layout import Layout, at_most, positions
from reductions.cases.structure import Structure, of_members
from reductions.shapes.set_systems import SetSystem
from reductions.shapes.shape import Fields

_GRAPHS = ("star", "path", "cycle", "complete", "biclique", "spider", "wheel")


class SetLayout(Layout):
    def __init__(self, shape: SetSystem, universe_container: type) -> None:
        self.shape, self.universe_container = shape, universe_container
        self.narrowest, self.widest = shape.width or 0, shape.width or limits.VARIABLES
        self.named = not shape.counted
        self.owns = (shape.field, shape.ground) if shape.ground else (shape.field,)

    def fields(self, part: Structure, names: Sequence[Hashable]) -> Fields:
        sets = [self.shape.container([names[v - 1] for v in item.members]) for item in part.items]
        ground = part.n if self.shape.counted else self.universe_container(names[: part.n])
        return dict(zip(self.owns, (sets, ground), strict=False))

    def structure(self, values: Fields) -> Structure:
        at = positions(list(self.shape.universe(values)))
        sets = ([at[e] for e in members if e in at] for members in values[self.shape.field])
        return of_members(len(at), sets)

    def up_to(self, size: int) -> Iterator[Structure]:
        for n in range(size + 1):
            widths = range(self.narrowest, min(self.widest, n) + 1)
            subsets = [each for w in widths for each in combinations(range(1, n + 1), w)]
            for m in range(size + 1):
                yield from (of_members(n, s) for s in combinations_with_replacement(subsets, m))

    def scope(self, size: int) -> str:
        return f"{at_most(size, 'element')} and {at_most(size, 'set')}, up to order"

    def families(self, size: int) -> dict[str, Structure]:
        points = range(1, size + 1)
        triples = (
            [v, v % (3 * size) + 1, (v + 1) % (3 * size) + 1] for v in range(1, 3 * size + 1)
        )
        width = max(self.narrowest, 1)
        found = {
            # Where elements are digits in the base size − 1, these carry and fill the gaps.
            "repeated odd set": of_members(2 * width, [range(1, 2 * width, 2)] * size),
            "repeated even set": of_members(2 * width, [range(2, 2 * width + 1, 2)] * size),
            "set and hub": of_members(size + 1, [points, *((v, size + 1) for v in points)]),
            "singletons": of_members(size, ([v] for v in points)),
            "one set": of_members(size, [points]),
            "nested": of_members(size, (range(1, v + 1) for v in points)),
            "all but one": of_members(size, ([u for u in points if u != v] for v in points)),
            "ring of triples": of_members(3 * size, triples),
        }
        for name, graph in graph_families(size).items():
            if name not in _GRAPHS:
                continue
            nodes, edges = range(1, graph.n + 1), [item.members for item in graph.items]
            stars = ([e for e, edge in enumerate(edges, 1) if v in edge] for v in nodes)
            around = ({v, *(u for edge in edges if v in edge for u in edge)} for v in nodes)
            found[f"edges of a {name}"] = graph
            found[f"stars of a {name}"] = of_members(len(edges), stars)
            found[f"neighbourhoods of a {name}"] = of_members(graph.n, map(sorted, around))
        return found
