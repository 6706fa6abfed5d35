"""Steiner Tree: do edges of weight at most k connect all the terminals?

Karp (1972).
"""

from fractions import Fraction
from itertools import combinations
from random import Random
from typing import Any, Self

from exact.errors import InputError
from exact.model.builder import Builder
from exact.model.solutions import Form
from exact.model.terms import Condition, exact_number
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Nodes, WeightBound, WeightedGraph
from reductions.shapes.graphs import build, edges_of
from reductions.shapes.set_systems import holders


@problem
class SteinerTree(Problem):
    """A solution is a set of edges that is connected. No weight is negative, so it holds a tree
    that is as good."""

    graph: WeightedGraph
    terminals: Nodes
    k: WeightBound

    def validate(self) -> None:
        super().validate()
        if not self.terminals or not all(v in self.graph for v in self.terminals):
            raise InputError("the terminals must be one or more of the nodes")
        if any(weight < 0 for _, _, weight in self.graph.edges(data="weight", default=1)):
            raise InputError("a weight is negative")

    def model(self, m: Builder) -> Form:
        used, root = m.bools(edges_of(self.graph)), self.terminals[0]
        links: dict[tuple[Any, Any], Condition] = dict(used)
        for v, own in zip(self.graph, holders(self.graph, used), strict=True):
            if v not in self.terminals:  # a node with no edge needs no connection
                idle = m.all(~bit for i, bit in enumerate(used.values()) if i in own)
                links[root, v] = links.get((root, v), m.any(())) | idle
        m.require_connected(self.graph, links)
        m.minimize(m.dot([self.graph.edges[e].get("weight", 1) for e in used], used), bound=self.k)
        return used

    @classmethod
    def random_case(cls, rng: Random, size: int) -> Self:
        pairs = [pair for pair in combinations(range(size), 2) if rng.random() < 0.6]
        unit = rng.choice([1, 1, 1, 2**60]) / Fraction(rng.choice([1, 1, 1, 3]))
        edges = [(u, v, {"weight": exact_number(unit * rng.randint(0, 4))}) for u, v in pairs]
        terminals = rng.sample(range(size), rng.randint(1, size))
        terminals += terminals[: rng.choice([0, 0, 0, 1])]
        k = unit * rng.randint(0, rng.choice([size, size, 10 * size]))
        return cls(build(range(size), edges), list(terminals), k)
