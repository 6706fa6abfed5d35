"""Vertex Cover → Hamiltonian Cycle (Garey and Johnson), and Hamiltonian Cycle → SAT."""

from itertools import combinations, pairwise, product
from typing import Any

from reductions.core.reduction import built_in
from reductions.problems import HamiltonianCycle, Sat, VertexCover
from reductions.shapes.graphs import build


@built_in(
    VertexCover, HamiltonianCycle, lambda n, m: {"n": n + 12 * m + 3, "m": 16 * m + 2 * n * n + 3}
)
def vertex_cover_to_hamiltonian_cycle(source: VertexCover) -> HamiltonianCycle:
    """An edge is two crossed rails of six nodes, which a tour can pass along either or both. The
    rails of a node form a chain, and each of k selectors lets the tour enter one chain."""
    chains: dict[int, list[Any]] = {}
    edges: list[tuple[Any, Any]] = []
    for pair in source.edge_variables():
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
            *product(range(min(source.k, len(chains))), (chain[0], chain[-1])),
        ]
    return HamiltonianCycle(build((), edges))


@vertex_cover_to_hamiltonian_cycle.backward
def _(source: VertexCover, tour: Any) -> set[Any]:
    steps = pairwise([*tour, tour[0]])
    return source.decode({b[0] for a, b in steps if isinstance(a, int) and isinstance(b, tuple)})


@built_in(HamiltonianCycle, Sat, lambda n: {"n": n * n, "m": n**3 + 2 * n + 2, "excess": 2 * n**3})
def hamiltonian_cycle_to_sat(source: HamiltonianCycle) -> Sat:
    """A variable for each node and step: every node has a step, no step has two nodes, and the
    next step is at a neighbour. The first node starts."""
    n = len(source.graph)
    if n < 3:
        return Sat(0, [[]])
    visit = {v: range(i * n + 1, i * n + n + 1) for i, v in enumerate(source.graph)}
    clauses = [[1], *map(list, visit.values())]
    for step in range(n):
        clauses += ([-a[step], -b[step]] for a, b in combinations(visit.values(), 2))
        for v, others in source.graph.adjacency():
            clauses.append([-visit[v][step], *(visit[u][(step + 1) % n] for u in others)])
    return Sat(n * n, clauses)


@hamiltonian_cycle_to_sat.backward
def _(source: HamiltonianCycle, literals: Any) -> list[Any]:
    nodes = list(source.graph)
    visits = (divmod(v - 1, len(nodes)) for v in literals if v > 0)
    return [nodes[i] for i, _ in sorted(visits, key=lambda visit: visit[1])]
