"""Graphs, directed or weighted. NetworkX loads only once a graph is needed."""

from __future__ import annotations

import math
from collections.abc import Container, Hashable, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from exact import limits
from exact.errors import InputError, at, quoted
from exact.model.terms import exact_number
from reductions.shapes.json_values import from_plain, label, names, to_plain
from reductions.shapes.numbers import bits_of, number_to_json, read_number
from reductions.shapes.shape import Fields, Shape
from reductions.shapes.validation import listed, record

if TYPE_CHECKING:
    import networkx as nx

    Graph: TypeAlias = nx.Graph[Any]


def build(nodes: Iterable[Hashable], edges: Iterable[Any], directed: bool = False) -> Graph:
    import networkx as nx

    graph: Graph = nx.DiGraph() if directed else nx.Graph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from(edges)
    return graph


def edges_of(graph: Graph) -> list[tuple[Any, Any]]:
    """`graph.edges`, in the same order, without the cost of making NetworkX's view."""
    if graph.is_directed():
        return [(u, v) for u, others in graph.adjacency() for v in others]
    edges, done = [], set()
    for u, others in graph.adjacency():
        edges += [(u, v) for v in others if v not in done]
        done.add(u)
    return edges


def numbering(graph: Graph) -> dict[Any, int]:
    """From 1, in the graph's order. A construction that uses these is free to name new nodes."""
    return {node: v for v, node in enumerate(graph, 1)}


def numbered_edges(graph: Graph) -> list[tuple[int, int]]:
    number = numbering(graph)
    return [(number[u], number[v]) for u, v in edges_of(graph)]


def nodes_numbered(graph: Graph, numbers: Container[object]) -> set[Any]:
    return {node for v, node in enumerate(graph, 1) if v in numbers}


def complement(graph: Graph) -> Graph:
    nodes = list(graph.adjacency())
    pairs = ((u, v) for (u, near), (v, _) in combinations(nodes, 2) if v not in near)
    return build(graph, pairs)


def is_planar(graph: Graph) -> bool:
    import networkx as nx

    return bool(nx.is_planar(graph))


@cache
def atlas() -> list[Graph]:
    import networkx as nx

    return list(nx.graph_atlas_g())


def small_graphs(n: int) -> list[Graph]:
    """Every graph on the nodes 0 … n − 1 up to isomorphism, for 1 ≤ n ≤ 7, by edge count."""
    return [graph.copy() for graph in atlas() if len(graph) == n > 0]


@dataclass(frozen=True)
class NodeList(Shape):
    """Names of nodes, which are read from JSON just as the graph's own are."""

    def validated(self, values: Fields) -> Fields:
        return {self.field: listed(values[self.field], self.field)}

    def to_json(self, values: Fields) -> Fields:
        return {self.field: names(values[self.field])}

    def from_json(self, data: Fields) -> Fields:
        given = listed(data[self.field], self.field)
        untagged = (from_plain(v) if isinstance(v, dict) and "tuple" in v else v for v in given)
        return {self.field: list(map(label, untagged))}


@dataclass(frozen=True)
class GraphShape(Shape):
    """`labels` says what nodes and edges may carry: nothing that counts, weights, or anything."""

    directed: bool = False
    labels: Literal["none", "weights", "any"] = "none"

    def validated(self, values: Fields) -> Fields:
        import networkx as nx

        graph, wanted = values[self.field], "DiGraph" if self.directed else "Graph"
        if not isinstance(graph, nx.Graph) or graph.is_multigraph():
            raise InputError(f"the {self.field} must be a networkx.{wanted}, not {quoted(graph)}")
        if graph.is_directed() != self.directed:
            raise InputError(f"the {self.field} must be a networkx.{wanted}, not {quoted(graph)}")
        limits.at_most(limits.VARIABLES, len(graph), "the number of nodes")
        if self.labels == "any":
            return {}
        for v, neighbours in graph.adjacency():
            if v in neighbours:
                raise InputError(f"the node {quoted(v)} has an edge to itself")
            if any(neighbours.values()):
                for u, data in neighbours.items():
                    self._check_weight((v, u), data.get("weight", 1))
        for v, data in graph._node.items():
            if data and data.get("weight", 1) != 1:
                raise InputError(f"the node {quoted(v)} has a weight; this problem takes none")
        return {}

    def _check_weight(self, edge: object, weight: object) -> None:
        if type(weight) is int and self.labels == "weights":
            return
        with at(f"the edge {quoted(edge)}"):
            if exact_number(weight) != 1 and self.labels == "none":
                raise InputError("it has a weight, and this problem takes none; remove the weights")

    def sizes(self, values: Fields) -> dict[str, int]:
        graph = values[self.field]
        ends = sum(
            len(others) + (v in others and not self.directed) for v, others in graph.adjacency()
        )
        sizes = {"n": len(graph), "m": ends if self.directed else ends // 2}
        if self.labels == "weights":
            weights = [exact_number(w) for _, _, w in graph.edges(data="weight", default=1)]
            scale = math.lcm(*(w.denominator for w in weights))
            sizes["bits"] = bits_of(w * scale for w in weights)
        return sizes

    def copied(self, values: Fields) -> Fields:
        graph = values[self.field]
        labelled = graph.graph or any(graph._node.values())
        if (
            labelled
            or self.labels == "any"
            or any(any(near.values()) for _, near in graph.adjacency())
        ):
            return {self.field: graph.copy()}
        return {self.field: build(graph, edges_of(graph), self.directed)}  # in half the time

    def to_json(self, values: Fields) -> Fields:
        graph = values[self.field]
        if self.labels == "any":
            edge_labels = (data for _, _, data in graph.edges(data=True))
            node_labels = (data for _, data in graph.nodes(data=True))
            plain_names = all(isinstance(v, int | str) for v in graph)
            if any(edge_labels) or any(node_labels) or graph.graph or not plain_names:
                return {self.field: to_plain(graph)}
        edges = []
        for u, v, weight in graph.edges(data="weight", default=1):
            edges.append(names((u, v)))
            if weight != 1:
                edges[-1].append(number_to_json(exact_number(weight)))
        return {self.field: {"nodes": names(graph), "edges": edges}}

    def from_json(self, data: Fields) -> Fields:
        given = data[self.field]
        if self.labels == "any" and isinstance(given, dict) and len(given) == 1:
            return {self.field: from_plain(given)}
        given = record(given, ["nodes", "edges"])
        nodes = list(map(label, listed(given["nodes"], "nodes")))
        if len(set(nodes)) < len(nodes):
            raise InputError("nodes: each needs a name of its own")
        graph = build(nodes, (), self.directed)
        for i, edge in enumerate(listed(given["edges"], "edges")):
            parts = listed(edge, f"edges[{i}]")
            ends = [label(v) for v in parts[:2]]
            if len(parts) not in (2, 3) or not all(v in graph for v in ends):
                raise InputError(f"edges[{i}]: {quoted(edge)} is not a pair of the nodes")
            with at(f"edges[{i}]"):
                labels = {"weight": read_number(parts[2])} if parts[2:] else {}
                if graph.get_edge_data(*ends, default=labels) != labels:
                    raise InputError("the edge is listed before, with another weight")
            graph.add_edge(*ends, **labels)
        return {self.field: graph}
