"""Clique Cover: can the nodes be split into at most k cliques?

Karp (1972).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.problems.graphs.coloring import Coloring
from reductions.shapes.annotations import Bound, SimpleGraph
from reductions.shapes.graphs import complement


@problem
class CliqueCover(Problem):
    """A solution maps each node to its clique, from 0 to k − 1."""

    graph: SimpleGraph
    k: Bound

    def model(self, m: Builder) -> Form:
        return Coloring(complement(self.graph), self.k).model(m)
