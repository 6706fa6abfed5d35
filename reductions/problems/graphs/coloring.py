"""Coloring: can k colours be given to the nodes so that the ends of each edge differ?"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations, product
from numbers import Integral
from typing import TYPE_CHECKING, Any

from exact import limits
from exact.check.base import index, require
from exact.model.constraints import Constraints
from reductions.shapes.graphs import GraphProblem
from reductions.shapes.json_values import members_named, names

if TYPE_CHECKING:
    from reductions.shapes.graphs import Graph


@dataclass
class Coloring(GraphProblem):
    """A solution maps each node to a colour in 0 … k − 1."""

    k: int

    @property
    def colours(self) -> int:
        return min(self.k, len(self.graph))

    def sizes(self) -> dict[str, int]:
        return {**super().sizes(), "colours": self.colours}

    def is_solution(self, solution: Any) -> bool:
        return (
            isinstance(solution, dict | Mapping)
            and solution.keys() == set(self.graph)
            and all(
                isinstance(c, int | Integral) and 0 <= int(c) < self.k for c in solution.values()
            )
            and all(solution[u] != solution[v] for u, v in self.graph.edges)
        )

    def candidates(self) -> Iterable[dict[Any, int]]:
        every = product(range(self.colours), repeat=len(self.graph))
        return (dict(zip(self.graph, colours, strict=True)) for colours in every)

    def _palettes(self) -> dict[Any, range]:
        """Each node's variables, by colour."""
        k = self.colours
        return {v: range(i * k + 1, i * k + k + 1) for i, v in enumerate(self.graph)}

    def constraints(self) -> Constraints:
        edges, bits = list(self.graph.edges()), Constraints(len(self.graph) * self.colours)
        limits.at_most(limits.CLAUSES, len(edges) * self.colours, "the number of clauses")
        own = self._palettes()
        bits.clauses += map(list, own.values())
        bits.clauses += [[-a, -b] for u, v in edges for a, b in zip(own[u], own[v], strict=True)]
        return bits

    def hints(self, failed: Any) -> list[Any]:
        """A greedy clique, by position. Fixing its colours removes the symmetry among them."""
        neighbours = {v: set(others) for v, others in self.graph.adjacency()}
        position, best = self.variables(), list[Any]()
        for start in sorted(neighbours, key=lambda v: -len(neighbours[v]))[:50]:
            clique, common = [start], neighbours[start]
            if len(common) < len(best):
                break
            while common:
                clique.append(max(common, key=lambda v: (len(common & neighbours[v]), position[v])))
                common = common & neighbours[clique[-1]]
            best = max(best, clique, key=len)
        return [position[v] - 1 for v in best] if failed is None else []

    def relaxation(self, hints: list[Any]) -> Constraints:
        nodes, bits = list(self.graph), self.constraints()
        clique = [nodes[index(i, len(nodes))] for i in hints]
        require(all(self.graph.has_edge(*pair) for pair in combinations(clique, 2)), "no clique")
        own = self._palettes()
        bits.clauses += (list(own[v][c : c + 1]) for c, v in enumerate(clique))
        return bits

    def decode(self, true: set[int]) -> dict[Any, int]:
        own = self._palettes().items()
        return {v: c for v, palette in own for c, bit in enumerate(palette) if bit in true}

    def solution_to_json(self, solution: Any) -> Any:
        return names(solution.items())

    def solution_from_json(self, data: Any) -> Any:
        nodes = members_named((v for v, _ in data), self.graph)
        return dict(zip(nodes, (c for _, c in data), strict=True))

    @classmethod
    def bounds(cls, graph: Graph) -> range:
        return range(1, max(len(graph), 3) + 1)
