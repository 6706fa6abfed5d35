"""A directed graph in layers, after Sugiyama. An edge has a slot in each layer that it passes,
and moves sideways only between layers, so it meets no node.

The layers and the places within them come from linear programs, as in Gansner, Koutsofios, North
and Vo (1993).
"""

from collections.abc import Sequence
from itertools import accumulate, combinations, pairwise
from random import Random

import networkx as nx
import numpy as np
from scipy.optimize import linprog
from scipy.sparse import dok_array

from exact.numbers.vectors import Floats

_BETWEEN, _GAP, _SLOT = 1.2, 0.25, 0.05  # in centimetres
_SLOPE = 0.25
_STARTS = 30  # random orders, from which crossings are removed
Path = list[int]  # from top to bottom: a node, slots, and a node
Pair = tuple[int, int]


def _closest(n: int, pulls: dict[Pair, float], apart: dict[Pair, float]) -> Floats:
    """Places x with the least Σ pull·|x_v − x_u|, where x_v − x_u is at least `apart`[u, v]."""
    rows = dok_array((2 * len(pulls) + len(apart), n + len(pulls)))
    if not rows.shape[0]:
        return np.zeros(n)
    for i, (u, v) in enumerate(pulls):
        for row, side in ((2 * i, 1), (2 * i + 1, -1)):
            rows[row, u], rows[row, v], rows[row, n + i] = side, -side, -1
    for row, (u, v) in enumerate(apart, 2 * len(pulls)):
        rows[row, u], rows[row, v] = 1, -1
    # A slight pull towards 0 keeps the drawing compact.
    costs = [1e-3] * n + list(pulls.values())
    limits = [0.0] * (2 * len(pulls)) + [-gap for gap in apart.values()]
    return np.asarray(linprog(costs, rows.tocsr(), limits, method="highs-ds").x[:n])


def _ranks(n: int, pairs: Sequence[Pair]) -> list[int]:
    """The shortest paths from node 0 lead down, and so do most other edges. They are kept short."""
    graph = nx.empty_graph(n, nx.DiGraph)
    graph.add_edges_from(pairs)
    order: list[int] = []
    tree = nx.empty_graph(n, nx.DiGraph)
    for start in sorted(graph, key=lambda v: (v != 0, graph.in_degree(v))):
        if start not in order:
            found = list(nx.bfs_edges(graph.subgraph(set(graph) - set(order)), start))
            tree.add_edges_from(found)
            order += [start, *(v for _, v in found)]
    for v in order * 3:  # each moves to the nearest place where the fewest of its edges lead up
        was = order.index(v)
        order.remove(v)
        ups = [0, *accumulate(graph.has_edge(v, u) - graph.has_edge(u, v) for u in order)]
        first = max((order.index(parent) + 1 for parent in tree.pred[v]), default=0)
        last = min(map(order.index, tree.succ[v]), default=n - 1)
        order.insert(min(range(first, last + 1), key=lambda i: (ups[i], abs(i - was))), v)
    down = {(min(pair, key=order.index), max(pair, key=order.index)): 1.0 for pair in pairs}
    return [round(rank) for rank in _closest(n, down, down)]


def _ordered(layers: list[list[int]], links: Sequence[Pair]) -> list[list[int]]:
    """The order with the fewest crossings, of those that sorting by neighbours and swaps give."""
    graph, rng, found = nx.DiGraph(links), Random(0), []
    graph.add_nodes_from(v for layer in layers for v in layer)
    above, below = ({v: list(near[v]) for v in graph} for near in (graph.pred, graph.succ))
    at: dict[int, int] = {}

    def crossings(u: int, v: int) -> int:
        """Of their links, with u to the left of v."""
        return sum(at[a] > at[b] for near in (above, below) for a in near[u] for b in near[v])

    def swap_neighbours(layer: list[int], at_ties: bool) -> None:
        for i in range(len(layer) - 1):
            u, v = layer[i : i + 2]
            if crossings(v, u) < crossings(u, v) + at_ties:
                layer[i : i + 2], at[u], at[v] = [v, u], i + 1, i

    for _ in range(_STARTS):
        layers = [rng.sample(layer, len(layer)) for layer in layers]
        at |= {v: i for layer in layers for i, v in enumerate(layer)}
        for sweep, near in [(layers, above), (layers[::-1], below)] * 3:
            for layer in sweep:
                mean = {v: sum(at[u] for u in near[v] or [v]) / (len(near[v]) or 1) for v in layer}
                layer.sort(key=mean.__getitem__)
                at |= {v: i for i, v in enumerate(layer)}
        for at_ties in (False, True, False, True, False, False):
            for layer in layers:
                swap_neighbours(layer, at_ties)
        total = sum(crossings(u, v) for layer in layers for u, v in combinations(layer, 2))
        found.append((total, layers))
    return min(found)[1]


def layered(
    widths: Sequence[float],
    half_height: float,
    pairs: Sequence[Pair],
    both_ways: Sequence[Pair],
) -> tuple[list[complex], list[list[complex]]]:
    """The centres of boxes with these widths, and a route for each pair."""
    rank, paths = _ranks(len(widths), [*pairs, *((v, u) for u, v in both_ways)]), list[Path]()
    for pair in pairs:
        top, bottom = sorted(pair, key=rank.__getitem__)
        passed = range(rank[top] + 1, rank[bottom])
        paths.append([top, *range(len(rank), len(rank) + len(passed)), bottom])
        rank += passed
    links = [link for path in paths for link in pairwise(path)]
    layers = [[v for v, r in enumerate(rank) if r == depth] for depth in range(max(rank) + 1)]
    layers = _ordered(layers, links)
    width = np.array([*widths, *[_SLOT] * (len(rank) - len(widths))])
    graph = nx.Graph(links)
    graph.add_nodes_from(range(len(rank)))
    # Slots pull harder than boxes, so that a long edge runs straight.
    pulls = {link: 2.0 ** sum(v >= len(widths) for v in link) for link in links}
    beside = (pair for layer in layers for pair in pairwise(layer))
    x = _closest(len(rank), pulls, {(u, v): (width[u] + width[v]) / 2 + _GAP for u, v in beside})
    # Layers move apart where a link goes far sideways, since flat lines are hard to tell apart.
    drops = np.full(len(layers), _BETWEEN)
    for u, v in links:
        drops[rank[v]] = max(drops[rank[v]], min(_SLOPE * abs(x[u] - x[v]), 2 * _BETWEEN))
    centres = x - 1j * np.cumsum(drops + 2 * half_height)[rank]

    def door(v: int, u: int) -> complex:
        """Where the link to u leaves v. Links on one side of a box are spread along it."""
        side = sorted((w for w in graph[v] if rank[w] == rank[u]), key=x.__getitem__)
        shift = ((side.index(u) + 1) / (len(side) + 1) - 0.5) * width[v]
        return complex(centres[v] + shift + 1j * half_height * (rank[v] - rank[u]))

    t, routes = np.linspace(0, 1, 13), []
    for pair, path in zip(pairs, paths, strict=True):
        route: list[complex] = []
        for u, v in pairwise(path):
            a, b = door(u, v), door(v, u)
            lead = 0.2j  # a straight end, for the arrow's head
            step = b - a + 2 * lead
            bend = a - lead + step.real * t * t * (3 - 2 * t) + 1j * step.imag * t
            route += [a, *bend.tolist(), b]
        routes.append(route if path[0] == pair[0] else route[::-1])
    return centres[: len(widths)].tolist(), routes
