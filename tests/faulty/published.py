"""Wrong reductions from the tracker of CodingThrust/problem-reductions, beside those in
examples/."""

from itertools import combinations, permutations, product

import networkx as nx

from reductions import problem, reduction
from reductions.problems import Partition, small_graphs


@problem
class Sequencing:
    tasks: list[tuple[int, int, int]]  # release, deadline, length

    def is_solution(self, order):
        now = 0
        for release, deadline, length in (self.tasks[i] for i in order):
            now = max(now, release) + length
            if now > deadline:
                return False
        return True

    def candidates(self):
        return permutations(range(len(self.tasks)))


@reduction(Partition, Sequencing)
def pinned_task(source):
    total = sum(source.numbers)
    return Sequencing(
        [*((0, total + 1, a) for a in source.numbers), (total // 2, total // 2 + 1, 1)]
    )


@problem
class HamiltonianPath:
    graph: nx.Graph

    def is_solution(self, order):
        return nx.is_path(self.graph, order)

    def candidates(self):
        return permutations(self.graph)

    @classmethod
    def small_cases(cls, size):
        return map(cls, small_graphs(size))


@problem
class ConsecutiveOnes:
    rows: list[list[int]]
    k: int

    def is_solution(self, columns):
        return all("0" not in "".join(str(row[j]) for j in columns).strip("0") for row in self.rows)

    def candidates(self):
        return permutations(range(len(self.rows[0])), self.k)


@reduction(HamiltonianPath, ConsecutiveOnes)
def incidence(source):
    rows = [[int(v in edge) for edge in source.graph.edges] for v in source.graph]
    return ConsecutiveOnes(rows, len(source.graph) - 1)


@problem
class MaximalMatching:
    graph: nx.Graph
    k: int

    def is_solution(self, edges):
        return nx.is_maximal_matching(self.graph, set(edges))

    def candidates(self):
        return (part for n in range(self.k + 1) for part in combinations(self.graph.edges, n))

    @classmethod
    def small_cases(cls, size):
        return (cls(graph, k) for graph in small_graphs(size) for k in range(graph.size() + 1))


@problem
class MatrixDomination:
    ones: list[tuple[int, int]]
    k: int

    def is_solution(self, chosen):
        return all(any(i == a or j == b for a, b in chosen) for i, j in self.ones)

    def candidates(self):
        return (part for n in range(self.k + 1) for part in combinations(self.ones, n))


@reduction(MaximalMatching, MatrixDomination)
def adjacency(source):
    return MatrixDomination(list(source.graph.to_directed().edges), source.k)


@problem
class Achromatic:
    graph: nx.Graph
    k: int

    def is_solution(self, colours):
        colour = dict(zip(self.graph, colours))
        met = {frozenset((colour[u], colour[v])) for u, v in self.graph.edges}
        used = set(colours)
        return len(used) >= self.k and met == set(map(frozenset, combinations(used, 2)))

    def candidates(self):
        return product(range(len(self.graph)), repeat=len(self.graph))


@reduction(MaximalMatching, Achromatic)
def line_complement(source):
    return Achromatic(nx.complement(nx.line_graph(source.graph)), source.graph.size() - source.k)


@problem
class ConstrainedPath:
    stages: list[list[tuple[int, int]]]  # parallel edges as (length, weight)
    weight: int

    def is_solution(self, edges):
        return sum(weight for _, weight in edges) <= self.weight

    def candidates(self):
        return product(*self.stages)


@reduction(Partition, ConstrainedPath)
def parallel_edges(source):
    stages = [[(a + 1, 1), (1, a + 1)] for a in source.numbers]
    return ConstrainedPath(stages, sum(source.numbers) // 2 + len(stages))
