"""Steiner Tree: do edges of weight at most k connect all the terminals?

Karp (1972).
"""

from itertools import combinations
from random import Random
from typing import Any, Self

from exact.errors import InputError
from exact.model.builder import Builder
from exact.model.solutions import Form
from exact.model.terms import Condition
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import WeightBound, WeightedGraph
from reductions.shapes.graphs import build, edges_of
from reductions.shapes.set_systems import holders
from reductions.shapes.validation import listed


@problem
class SteinerTree(Problem):
    """A solution is a set of edges that is connected. No weight is negative, so it holds a tree
    that is as good."""

    graph: WeightedGraph
    terminals: Any
    k: WeightBound

    def validate(self) -> None:
        super().validate()
        self.terminals = listed(self.terminals, "terminals")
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
        graph = build(range(size), [(u, v, {"weight": rng.randint(0, 4)}) for u, v in pairs])
        return cls(graph, rng.sample(range(size), rng.randint(1, size)), rng.randint(0, size))
