"""Hamiltonian Cycle: does a cycle of at least three nodes visit every node once?

Karp (1972).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import SimpleGraph


@problem
class HamiltonianCycle(Problem):
    """A solution lists the nodes in the cycle's order."""

    graph: SimpleGraph

    def model(self, m: Builder) -> Form:
        return m.cycle(self.graph)
