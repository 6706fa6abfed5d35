"""Coloring: can k colours be given to the nodes so that the ends of each edge differ?

Karp (1972).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Bound, SimpleGraph
from reductions.shapes.graphs import edges_of


@problem
class Coloring(Problem):
    """A solution maps each node to a colour in 0 … k − 1."""

    graph: SimpleGraph
    k: Bound
    local = True

    def model(self, m: Builder) -> Form:
        colour = m.ints(self.graph, 0, (len(self.graph) if self.k is None else self.k) - 1)
        for u, v in edges_of(self.graph):
            m.require(colour[u] != colour[v])
        m.minimize(m.max(colour.values(), default=-1) + 1, bound=self.k)
        return colour

    def sizes(self) -> dict[str, int]:
        n = len(self.graph)
        return {**super().sizes(), "colours": n if self.k is None else min(self.k, n)}
