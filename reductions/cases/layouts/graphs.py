"""Graphs, and the quadratic terms that are graphs with loops."""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations, product

from exact.model.terms import exact_number
from reductions.cases.layouts.layout import Layout, at_most, positions
from reductions.cases.structure import Item, Structure, of_members
from reductions.shapes.graphs import GraphShape, atlas, build, numbered_edges
from reductions.shapes.numbers import QuadraticTerms
from reductions.shapes.shape import Fields

_ATLAS_NODES = 7
_DIGRAPH_NODES = 4
_DENSE_NODES = 24


@cache
def _graphs(n: int) -> list[Structure]:
    return [of_members(n, numbered_edges(graph)) for graph in atlas() if len(graph) == n]


@cache
def _digraphs(n: int) -> list[Structure]:
    """One of each kind, up to renaming."""
    arcs, orders = list(permutations(range(1, n + 1), 2)), list(permutations(range(1, n + 1)))
    seen, found = set(), []
    for count in range(len(arcs) + 1):
        for chosen in combinations(arcs, count):
            if frozenset(chosen) not in seen:
                found.append(of_members(n, chosen))
                seen |= {frozenset((p[u - 1], p[v - 1]) for u, v in chosen) for p in orders}
    return found


def subdivided(part: Structure, times: int = 1) -> Structure:
    """Each item (u, v) becomes a path with `times` new points."""
    n, items = part.n, list[Item]()
    for item in part.items:
        path = [item.members[0], *range(n + 1, n + times + 1), item.members[-1]]
        items += [item._replace(members=(path[i], path[i + 1])) for i in range(times + 1)]
        n += times
    return Structure(n, tuple(items))


@cache
def graph_families(s: int) -> dict[str, Structure]:
    import networkx as nx

    graphs = {
        "star": nx.star_graph(s),
        "path": nx.path_graph(s),
        "cycle": nx.cycle_graph(s),
        "empty": nx.empty_graph(s),
        "wheel": nx.wheel_graph(s + 1),
        "ladder": nx.ladder_graph(s),
        "prism": nx.circular_ladder_graph(max(s, 3)),
        "book": nx.complete_multipartite_graph(1, 1, s),
        "two-sided star": nx.complete_bipartite_graph(2, s),
        "friendship": nx.windmill_graph(max(s, 2), 3),
        "tree": nx.full_rary_tree(2, 2 * s),
        "comb": nx.corona_product(nx.path_graph(s), nx.empty_graph(1)),
    }
    if s <= _DENSE_NODES:
        graphs |= {
            "complete": nx.complete_graph(s),
            "biclique": nx.complete_bipartite_graph(s, s),
            "uneven biclique": nx.complete_bipartite_graph(s, s + 1),
            "cocktail party": nx.complete_multipartite_graph(*[2] * s),
            "antihole": nx.complement(nx.cycle_graph(s + 2)),
            "lollipop": nx.lollipop_graph(max(s, 2), 2),
            "barbell": nx.barbell_graph(max(s, 2), 0),
            "sun": nx.corona_product(nx.complete_graph(s), nx.empty_graph(1)),
            "grid": nx.grid_2d_graph(3, s),
        }
    if s == 4:
        graphs |= {"Petersen": nx.petersen_graph(), "Grötzsch": nx.mycielski_graph(4)}
    found = {name: of_members(len(g), numbered_edges(g)) for name, g in graphs.items()}
    return {
        "spider": subdivided(found["star"]),
        **found,
        "long spider": subdivided(found["star"], 2),
        "theta": subdivided(found["two-sided star"]),
        **({"subdivided clique": subdivided(found["complete"])} if s <= 6 else {}),
    }


class GraphLayout(Layout):
    narrowest = widest = 2
    simple = named = True

    def __init__(self, shape: GraphShape) -> None:
        self.owns, self.ordered = (shape.field,), shape.directed
        self.columns = (None,) if shape.labels == "weights" else ()
        self.has_fractions = bool(self.columns)

    def fields(self, part: Structure, names: Sequence[Hashable]) -> Fields:
        edges: list[tuple[object, ...]] = []
        weighted = any(item.numbers not in ((), (1,)) for item in part.items)
        for (u, v), numbers, _ in part.items:
            ends = names[u - 1], names[v - 1]
            edges.append((*ends, {"weight": numbers[0]}) if weighted else ends)
        return {self.owns[0]: build(names[: part.n], edges, self.ordered)}

    def divide(self, values: Fields, denominator: int) -> None:
        for _, _, data in values[self.owns[0]].edges(data=True):
            data["weight"] = exact_number(Fraction(data.get("weight", 1), denominator))

    def structure(self, values: Fields) -> Structure:
        graph = values[self.owns[0]]
        at, items = positions(list(graph)), []
        for u, v, weight in graph.edges(data="weight", default=1):
            items.append(Item((at[u], at[v]), (int(exact_number(weight)),) if self.columns else ()))
        return Structure(len(graph), tuple(items))

    def up_to(self, size: int) -> Iterator[Structure] | None:
        if size > (_DIGRAPH_NODES if self.ordered else _ATLAS_NODES):
            return None
        listing = _digraphs if self.ordered else _graphs
        return (self.tidy(part) for n in range(size + 1) for part in listing(n))

    def scope(self, size: int) -> str:
        weights = ", no weights" if self.columns else ""
        return f"{at_most(size, 'node')}{weights}, up to renaming"

    def families(self, size: int) -> dict[str, Structure]:
        found = dict(graph_families(size))
        if self.ordered:
            for name, part in graph_families(size).items():
                back = (Item(item.members[::-1]) for item in part.items)
                found[f"two-way {name}"] = part.with_items((*part.items, *back))
            found["cycle"] = of_members(size, ((v, v % size + 1) for v in range(1, size + 1)))
        return found


class TermLayout(Layout):
    narrowest, widest = 1, 2
    simple = named = ordered = has_fractions = True
    columns = (None,)

    def __init__(self, shape: QuadraticTerms) -> None:
        self.owns = (shape.field,)

    def fields(self, part: Structure, names: Sequence[Hashable]) -> Fields:
        terms = {(names[ends[0] - 1], names[ends[-1] - 1]): x[0] for ends, x, _ in part.items}
        return {self.owns[0]: terms}

    def divide(self, values: Fields, denominator: int) -> None:
        terms = values[self.owns[0]]
        terms.update({pair: Fraction(weight, denominator) for pair, weight in terms.items()})

    def structure(self, values: Fields) -> Structure:
        terms = values[self.owns[0]]
        at = positions(list(dict.fromkeys(v for pair in terms for v in pair)))
        items = (Item((at[u], at[v]), (int(weight),)) for (u, v), weight in terms.items())
        return self.tidy(Structure(len(at), tuple(items)))

    def up_to(self, size: int) -> Iterator[Structure]:
        for n in range(size + 1):
            pairs = list(combinations_with_replacement(range(1, n + 1), 2))
            for weights in product((0, 1, -1), repeat=len(pairs)):
                items = (Item(pair, (x,)) for pair, x in zip(pairs, weights, strict=True))
                yield self.tidy(Structure(n, tuple(items)))

    def scope(self, size: int) -> str:
        return f"{at_most(size, 'variable')} and weights from −1 to 1"

    def families(self, size: int) -> dict[str, Structure]:
        found = {}
        for name, part in graph_families(size).items():
            rewards = (Item((v,), (-1,)) for v in range(1, part.n + 1))
            found[name] = part.with_items((*part.items, *rewards))
        return found
