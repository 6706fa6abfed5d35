"""A wrong reduction that was once proposed to CodingThrust/problem-reductions.

A triangle on each edge is meant to stop its ends from sharing a forest, but the triangle's new
node can simply join another one.

    reductions verify examples/three_forests.py
"""

from itertools import product

import networkx as nx

from reductions import problem, reduction
from reductions.problems import Coloring


@problem
class ThreeForests:
    graph: nx.Graph

    def is_solution(self, part):
        trees = nx.utils.UnionFind()
        for u, v in self.graph.edges:
            if part[u] == part[v]:
                if trees[u] == trees[v]:
                    return False
                trees.union(u, v)
        return True

    def candidates(self):
        for parts in product(range(3), repeat=len(self.graph)):
            yield dict(zip(self.graph, parts, strict=True))


@reduction(Coloring, ThreeForests, precondition=lambda source: source.k == 3)
def add_triangles(source):
    graph = source.graph.copy()
    for edge in source.graph.edges:
        graph.add_edges_from((end, edge) for end in edge)
    return ThreeForests(graph)
