"""Directed Hamiltonian Cycle: does a directed cycle of at least two nodes visit every node once?

Karp (1972).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import SimpleDigraph


@problem
class DirectedHamiltonianCycle(Problem):
    """A solution lists the nodes in the cycle's order."""

    graph: SimpleDigraph

    def model(self, m: Builder) -> Form:
        return m.cycle(self.graph)
