"""Multicoloured Clique: is there a clique with one node of each colour?

Pietrzak (2003); Fellows, Hermelin, Rosamond and Vialette (2009).
"""

from exact.errors import InputError
from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Naturals, SimpleGraph
from reductions.shapes.graphs import complement, edges_of
from reductions.shapes.set_systems import holders


@problem
class MulticolouredClique(Problem):
    """`colours` has a number for each node, in the graph's order."""

    graph: SimpleGraph
    colours: Naturals

    def validate(self) -> None:
        super().validate()
        if len(self.colours) != len(self.graph):
            raise InputError("each node needs one colour")

    def model(self, m: Builder) -> Form:
        chosen = m.bools(self.graph)
        for own in holders(dict.fromkeys(self.colours), ([c] for c in self.colours)):
            m.require(sum(list(chosen.values())[i] for i in own) == 1)
        for u, v in edges_of(complement(self.graph)):
            m.require(~chosen[u] | ~chosen[v])
        return chosen

    def sizes(self) -> dict[str, int]:
        return super().sizes() | {"k": len(set(self.colours))}
