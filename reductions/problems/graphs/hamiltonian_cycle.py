"""Hamiltonian Cycle: does a cycle of at least three nodes visit every node once?"""

from collections.abc import Iterable, Sequence
from itertools import pairwise, permutations
from typing import Any

from exact.check.base import index, require
from exact.model.constraints import Constraints
from reductions.shapes.graphs import GraphProblem
from reductions.shapes.json_values import members_named, names
from reductions.shapes.validation import listed


class HamiltonianCycle(GraphProblem):
    """A solution lists the nodes in the cycle's order."""

    def is_solution(self, solution: Any) -> bool:
        return (
            isinstance(solution, Sequence)
            and len(solution) == len(self.graph) >= 3
            and set(solution) == set(self.graph)
            and all(self.graph.has_edge(u, v) for u, v in pairwise([*solution, solution[0]]))
        )

    def candidates(self) -> Iterable[list[Any]]:
        return map(list, permutations(self.graph))

    def relaxation(self, hints: list[Any]) -> Constraints:
        """Two edges at each node, and one that leaves each hinted set of positions."""
        position = self.variables()
        ends = [(position[u] - 1, position[v] - 1) for u, v in self.graph.edges]
        bits = Constraints(len(ends), [] if len(position) >= 3 else [[]])
        touching: list[list[int]] = [[] for _ in position]
        for e, pair in enumerate(ends, 1):
            for i in pair:
                touching[i].append(e)
        for edges in touching:
            bits.row(edges, 2, 2)
        for hint in hints:
            part = {index(i, len(position)) for i in hint}
            require(0 < len(part) < len(position), "a cut must leave nodes on both sides")
            bits.clause(e for i in sorted(part) for e in touching[i] if not part >= {*ends[e - 1]})
        return bits

    def decode(self, true: set[int]) -> list[Any]:
        """The one cycle or, if the edges form several, the list of their sets of positions."""
        import networkx as nx

        chosen: nx.Graph[Any] = nx.Graph(
            [e for v, e in enumerate(self.graph.edges, 1) if v in true]
        )
        if nx.is_connected(chosen):
            return list(nx.dfs_preorder_nodes(chosen))
        position = self.variables()
        return [
            frozenset(position[v] - 1 for v in part) for part in nx.connected_components(chosen)
        ]

    def hints(self, failed: Any) -> list[Any]:
        return [sorted(part) for part in failed or ()]

    def solution_to_json(self, solution: Any) -> Any:
        return names(solution)

    def solution_from_json(self, data: Any) -> Any:
        return members_named(listed(data, "the witness"), self.graph)
