"""A directed graph in layers, after Sugiyama. An edge has a slot in each layer that it passes,
and moves sideways only between layers, so it meets no node."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from random import Random

import networkx as nx
import numpy as np
from scipy.optimize import isotonic_regression

_PITCH, _GAP, _SLOT = 1.75, 0.3, 0.05  # in centimetres
Path = list[int]  # from top to bottom: a node, slots, and a node


def _ranks(n: int, pairs: Sequence[tuple[int, int]]) -> list[int]:
    """Most edges lead down, and none stays in its layer."""
    graph = nx.DiGraph(pairs)
    graph.add_nodes_from(range(n))
    finished = list(nx.dfs_postorder_nodes(graph))
    down = nx.DiGraph(sorted(pair, key=finished.index, reverse=True) for pair in pairs)
    down.add_nodes_from(range(n))
    rank = [0] * n
    for depth, layer in enumerate(nx.topological_generations(down)):
        for v in layer:
            rank[v] = depth
    return rank


def _ordered(layers: list[list[int]], links: Sequence[tuple[int, int]]) -> list[list[int]]:
    """The order with the fewest crossings, of those that sorting by neighbours gives."""
    graph, rng, found = nx.DiGraph(links), Random(0), []
    graph.add_nodes_from(v for layer in layers for v in layer)
    for _ in range(30):
        layers = [rng.sample(layer, len(layer)) for layer in layers]
        at = {v: i for layer in layers for i, v in enumerate(layer)}
        for sweep, near in [(layers, graph.pred), (layers[::-1], graph.succ)] * 3:
            for layer in sweep:
                mean = {v: sum(at[u] for u in near[v] or [v]) / (len(near[v]) or 1) for v in layer}
                layer.sort(key=mean.__getitem__)
                at |= {v: i for i, v in enumerate(layer)}
        twos = (two for layer in layers for two in combinations(graph.out_edges(layer), 2))
        found.append(
            (sum((at[a] - at[c]) * (at[b] - at[d]) < 0 for (a, b), (c, d) in twos), layers)
        )
    return min(found)[1]


def layered(
    widths: Sequence[float],
    half_height: float,
    pairs: Sequence[tuple[int, int]],
    both_ways: Sequence[tuple[int, int]],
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
    graph, x = nx.Graph(links), np.zeros(len(rank))
    graph.add_nodes_from(range(len(rank)))
    # The slots of one edge follow each other, so that it runs straight.
    near = {v: list(graph[v]) or [v] for v in graph} | {v: p for p in paths for v in p[1:-1]}
    for layer in layers * 40:  # as near to its neighbours as the order and the widths allow
        packed = np.cumsum(width[layer] + _GAP) - width[layer] / 2
        wanted = np.array([x[near[v]].mean() for v in layer])
        x[layer] = isotonic_regression(wanted - packed).x + packed
    centres = x - 1j * _PITCH * np.array(rank)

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
