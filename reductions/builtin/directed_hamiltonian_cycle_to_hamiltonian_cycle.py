"""Directed Hamiltonian Cycle → Hamiltonian Cycle, after Karp (1972)."""

from exact.model.solutions import Solution
from reductions.core.reduction import built_in
from reductions.problems.graphs.directed_hamiltonian_cycle import DirectedHamiltonianCycle
from reductions.problems.graphs.hamiltonian_cycle import HamiltonianCycle
from reductions.shapes.graphs import build, numbered_edges, numbering


@built_in(DirectedHamiltonianCycle, HamiltonianCycle, lambda n, m: {"n": 3 * n, "m": 2 * n + m})
def directed_hamiltonian_cycle_to_hamiltonian_cycle(
    source: DirectedHamiltonianCycle,
) -> HamiltonianCycle:
    """Each node becomes a path of three, which arcs enter at one end and leave at the other."""
    edges = [((v, i), (v, i + 1)) for v in range(1, len(source.graph) + 1) for i in (0, 1)]
    edges += [((u, 2), (v, 0)) for u, v in numbered_edges(source.graph)]
    return HamiltonianCycle(build((), edges))


@directed_hamiltonian_cycle_to_hamiltonian_cycle.forward
def _(source: DirectedHamiltonianCycle, cycle: Solution) -> Solution:
    at = numbering(source.graph)
    return [(at[node], i) for node in cycle for i in range(3)]


@directed_hamiltonian_cycle_to_hamiltonian_cycle.backward
def _(source: DirectedHamiltonianCycle, cycle: Solution) -> Solution:
    nodes, start = list(source.graph), cycle.index((1, 1))
    order = [nodes[v - 1] for v, i in cycle if i == 1]
    return order if cycle[start - 1] == (1, 0) else order[::-1]
