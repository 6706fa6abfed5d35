"""Hamiltonian Cycle → Travelling Salesman, after Garey and Johnson (1979)."""

from itertools import combinations

from reductions.core.reduction import built_in, unchanged
from reductions.problems.graphs.hamiltonian_cycle import HamiltonianCycle
from reductions.problems.graphs.travelling_salesman import TravellingSalesman
from reductions.shapes.graphs import build


@built_in(HamiltonianCycle, TravellingSalesman, lambda n: {"n": n, "m": n * n, "bits": n + 2})
def hamiltonian_cycle_to_travelling_salesman(source: HamiltonianCycle) -> TravellingSalesman:
    """An edge weighs 1, and any other pair 2."""
    graph = source.graph
    edges = [
        (u, v, {"weight": 1 if graph.has_edge(u, v) else 2}) for u, v in combinations(graph, 2)
    ]
    return TravellingSalesman(build(graph, edges), len(graph))


hamiltonian_cycle_to_travelling_salesman.forward(unchanged)


hamiltonian_cycle_to_travelling_salesman.backward(unchanged)
