"""Planar 3-Coloring: 3-Coloring, where the graph is planar.

Garey, Johnson and Stockmeyer (1976).
"""

from exact.errors import InputError
from reductions.core.problem import problem
from reductions.problems.graphs.three_coloring import ThreeColoring
from reductions.shapes.graphs import is_planar


@problem
class Planar3Coloring(ThreeColoring):
    name = "planar-3-coloring"
    local = True

    def validate(self) -> None:
        super().validate()
        if not is_planar(self.graph):
            raise InputError("the graph is not planar")
