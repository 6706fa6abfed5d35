"""What the graph problems share. NetworkX loads only once a graph is needed."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, fields, replace
from functools import cache
from itertools import combinations
from random import Random
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from exact import limits
from exact.errors import InputError, quoted
from reductions.core.problem import Problem, Selection
from reductions.shapes.json_values import label, names
from reductions.shapes.validation import listed, record, whole

if TYPE_CHECKING:
    import networkx as nx

    Graph: TypeAlias = nx.Graph[Any]

_NAMES = ["s", "t", "x", "y", "u", "v", "a", "b", "0", "1", "v0", "v1"]


def build(nodes: Iterable[Hashable], edges: Iterable[Any]) -> Graph:
    import networkx as nx

    graph: Graph = nx.Graph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from(edges)
    return graph


def _from_json(data: Any) -> Graph:
    data = record(data, ["nodes", "edges"])
    nodes = list(map(label, listed(data["nodes"], "nodes")))
    if len(set(nodes)) < len(nodes):
        raise InputError("nodes: each needs a name of its own")
    graph = build(nodes, ())
    for i, edge in enumerate(listed(data["edges"], "edges")):
        ends = [label(v) for v in listed(edge, f"edges[{i}]")]
        if len(ends) != 2 or not all(v in graph for v in ends):
            raise InputError(f"edges[{i}]: {quoted(edge)} is not a pair of the nodes")
        graph.add_edge(*ends)
    return graph


@cache
def _atlas() -> list[Graph]:
    import networkx as nx

    return list(nx.graph_atlas_g())


def small_graphs(n: int) -> list[Graph]:
    """Every graph on the nodes 0 … n − 1 up to isomorphism, for 1 ≤ n ≤ 7, by edge count."""
    return [graph.copy() for graph in _atlas() if len(graph) == n > 0]


def _renamed(graph: Graph, nodes: Sequence[Hashable]) -> Graph:
    new = dict(zip(graph, nodes, strict=True))
    return build(nodes, ((new[u], new[v]) for u, v in graph.edges))


@dataclass
class GraphProblem(Problem):
    """A problem on a simple undirected graph. A subclass may add one whole number, k."""

    graph: Graph

    def __post_init__(self) -> None:
        import networkx as nx

        graph = self.graph
        if not isinstance(graph, nx.Graph) or graph.is_directed() or graph.is_multigraph():
            raise InputError(f"the graph must be a networkx.Graph, not {quoted(graph)}")
        limits.at_most(limits.VARIABLES, len(graph), "the number of nodes")
        for v, neighbours in graph.adjacency():
            if v in neighbours:
                raise InputError(f"the node {quoted(v)} has an edge to itself")
        if "k" in vars(self):
            vars(self)["k"] = whole(vars(self)["k"], "k")

    def variables(self) -> dict[Hashable, int]:
        return {node: v for v, node in enumerate(self.graph, 1)}

    def sizes(self) -> dict[str, int]:
        return {"n": len(self.graph), "m": self.graph.number_of_edges()}

    def copy(self) -> Self:
        twin = copy(self)
        twin.graph = build(self.graph, self.graph.edges(data=True))
        return twin

    @classmethod
    def bounds(cls, graph: Graph) -> range:
        """The values of k worth trying."""
        return range(len(graph) + 1)

    @classmethod
    def _on(cls, graph: Graph) -> list[Self]:
        bounds = [[k] for k in cls.bounds(graph)] if len(fields(cls)) > 1 else [[]]
        return [cls(graph, *bound) for bound in bounds]

    @classmethod
    def small_cases(cls, size: int) -> Iterator[Self]:
        """`size` nodes, up to isomorphism."""
        return (case for graph in small_graphs(size) for case in cls._on(graph))

    @classmethod
    def random_case(cls, rng: Random, size: int) -> Self:
        density = rng.random()
        edges = [edge for edge in combinations(range(size), 2) if rng.random() < density]
        return rng.choice(cls._on(build(range(size), edges)))

    def variants(self, rng: Random) -> Iterator[Self]:
        """Names that a careless "fresh" node would clash with."""
        n = len(self.graph)
        pools: list[Sequence[Hashable]] = [range(1, n + 1), range(-1, 2 * n + 1), _NAMES]
        pool = rng.choice([pool for pool in pools if len(pool) >= n])
        yield replace(self, graph=_renamed(self.graph, rng.sample(pool, n)))

    def simpler(self) -> Iterator[Self]:
        nodes, edges, k = list(self.graph), list(self.graph.edges), vars(self).get("k")
        graphs = [
            build((u for u in nodes if u != v), (e for e in edges if v not in e)) for v in nodes
        ]
        graphs += [build(nodes, (e for e in edges if e != gone)) for gone in edges]
        if nodes != list(range(len(nodes))):
            graphs.append(_renamed(self.graph, range(len(nodes))))
        for graph in filter(len, graphs):
            yield from (c for c in self._on(graph) if k is None or k - 2 <= vars(c)["k"] <= k)
        yield from (case for case in self._on(self.graph) if k and vars(case)["k"] < k)

    def to_json(self) -> dict[str, Any]:
        graph = {"nodes": names(self.graph), "edges": names(self.graph.edges)}
        return self._fields_to_json(graph=graph)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        data = record(data, [field.name for field in fields(cls)])
        return cls(**{**data, "graph": _from_json(data["graph"])})


@dataclass
class NodeSelection(GraphProblem, Selection):
    """A solution is a set of nodes."""

    k: int

    def ground(self) -> list[Hashable]:
        return list(self.graph)

    def edge_variables(self) -> list[tuple[int, int]]:
        variable = self.variables()
        return [(variable[u], variable[v]) for u, v in self.graph.edges]
