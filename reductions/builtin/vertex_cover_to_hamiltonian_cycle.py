"""Vertex Cover → Hamiltonian Cycle (Garey and Johnson, 1979)."""

from itertools import combinations, pairwise, product
from typing import Any

from exact.model.solutions import Solution
from reductions.core.reduction import bound, built_in
from reductions.problems.graphs.hamiltonian_cycle import HamiltonianCycle
from reductions.problems.graphs.vertex_cover import VertexCover
from reductions.shapes.graphs import build, nodes_numbered, numbered_edges, numbering


@built_in(
    VertexCover, HamiltonianCycle, lambda n, m: {"n": n + 12 * m + 3, "m": 16 * m + 2 * n * n + 3}
)
def vertex_cover_to_hamiltonian_cycle(source: VertexCover) -> HamiltonianCycle:
    """An edge is two crossed rails of six nodes, which a tour can pass along either or both. The
    rails of a node form a chain, and each of k selectors lets the tour enter one chain."""
    chains: dict[int, list[Any]] = {}
    edges: list[tuple[Any, Any]] = []
    for pair in numbered_edges(source.graph):
        for u, v in (pair, pair[::-1]):
            chains.setdefault(u, []).extend((u, v, step) for step in range(6))
            edges += [((u, v, 0), (v, u, 2)), ((u, v, 3), (v, u, 5))]
    if not chains:
        return HamiltonianCycle(build((), combinations(range(3), 2)))
    if not source.k:
        return HamiltonianCycle(build(range(3), ()))
    for chain in chains.values():
        edges += [
            *pairwise(chain),
            *product(range(min(bound(source), len(chains))), (chain[0], chain[-1])),
        ]
    return HamiltonianCycle(build((), edges))


@vertex_cover_to_hamiltonian_cycle.forward
def _(source: VertexCover, given: Solution) -> list[Any]:
    """Every selector must be used, so the cover is filled up to k nodes."""
    neighbours: dict[int, list[int]] = {}
    for pair in numbered_edges(source.graph):
        for u, v in (pair, pair[::-1]):
            neighbours.setdefault(u, []).append(v)
    if not neighbours:
        return [0, 1, 2]
    chosen = {v for node, v in numbering(source.graph).items() if node in given}
    cover = sorted(neighbours, key=lambda v: v not in chosen)[: bound(source)]
    tour: list[Any] = []
    for selector, u in enumerate(cover):
        tour.append(selector)
        for v in neighbours[u]:
            own = [(u, v, step) for step in range(6)]
            detour = [] if v in cover else [(v, u, step) for step in range(6)]
            tour += [*own[:3], *detour, *own[3:]]
    return tour


@vertex_cover_to_hamiltonian_cycle.backward
def _(source: VertexCover, tour: Solution) -> set[Any]:
    steps = pairwise([*tour, tour[0]])
    entered = {b[0] for a, b in steps if isinstance(a, int) and isinstance(b, tuple)}
    return nodes_numbered(source.graph, entered)
