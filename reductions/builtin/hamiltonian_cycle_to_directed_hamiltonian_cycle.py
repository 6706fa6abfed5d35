"""Hamiltonian Cycle → Directed Hamiltonian Cycle (folklore)."""

from reductions.core.reduction import built_in, unchanged
from reductions.problems.graphs.directed_hamiltonian_cycle import DirectedHamiltonianCycle
from reductions.problems.graphs.hamiltonian_cycle import HamiltonianCycle
from reductions.shapes.graphs import build


@built_in(HamiltonianCycle, DirectedHamiltonianCycle, lambda n, m: {"n": n, "m": 2 * m})
def hamiltonian_cycle_to_directed_hamiltonian_cycle(
    source: HamiltonianCycle,
) -> DirectedHamiltonianCycle:
    """Each edge runs both ways. Two nodes are no cycle without directions."""
    if len(source.graph) < 3:
        return DirectedHamiltonianCycle(build((), (), directed=True))
    return DirectedHamiltonianCycle(source.graph.to_directed())


hamiltonian_cycle_to_directed_hamiltonian_cycle.forward(unchanged)


hamiltonian_cycle_to_directed_hamiltonian_cycle.backward(unchanged)
