"""Hamiltonian Cycle → SAT (folklore)."""

from itertools import combinations
from typing import Any

from exact.model.solutions import Solution
from reductions.core.reduction import built_in
from reductions.problems.graphs.hamiltonian_cycle import HamiltonianCycle
from reductions.problems.logic.sat import Sat
from reductions.shapes.formulas import assignment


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


@hamiltonian_cycle_to_sat.forward
def _(source: HamiltonianCycle, cycle: Solution) -> list[int]:
    n, start = len(cycle), cycle.index(next(iter(source.graph)))
    true = {i * n + (cycle.index(v) - start) % n + 1 for i, v in enumerate(source.graph)}
    return assignment(n * n, true)


@hamiltonian_cycle_to_sat.backward
def _(source: HamiltonianCycle, literals: Solution) -> list[Any]:
    nodes = list(source.graph)
    visits = (divmod(v - 1, len(nodes)) for v in literals if v > 0)
    return [nodes[i] for i, _ in sorted(visits, key=lambda visit: visit[1])]
