"""3-Coloring: can three colours be given to the nodes so that the ends of each edge differ?

Stockmeyer (1973).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import SimpleGraph
from reductions.shapes.graphs import edges_of


@problem
class ThreeColoring(Problem):
    name = "3-coloring"
    graph: SimpleGraph
    local = True

    def model(self, m: Builder) -> Form:
        colour = m.ints(self.graph, 0, 2)
        for u, v in edges_of(self.graph):
            m.require(colour[u] != colour[v])
        return colour
