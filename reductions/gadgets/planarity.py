"""A gadget is planar if it can be drawn with its ports on the outer face, in their order.

That is so exactly when it stays planar with a cycle through the ports and a node joined to them.
"""

from collections.abc import Collection, Hashable, Iterable, Sequence

from exact.proofs.factors import factors
from exact.proofs.gadgets import Embedding, Kuratowski
from reductions.core.problem import Problem, shapes
from reductions.gadgets.ports import Ports
from reductions.shapes.formulas import Formula
from reductions.shapes.graphs import GraphShape, build, edges_of


def underlying(instance: Problem, ports: Ports) -> tuple[list[Hashable], list[tuple[int, int]]]:
    """The nodes' names, and the edges by position: the instance's graph if the ports are in it,
    and otherwise a node for each variable and for each constraint, which is named None."""
    for shape in shapes(type(instance)):
        field = vars(instance)[shape.field]
        if isinstance(shape, GraphShape) and all(name in field for name in ports.names):
            at = {node: v for v, node in enumerate(field)}
            return list(field), [(at[u], at[v]) for u, v in edges_of(field) if u != v]
        if isinstance(shape, Formula):  # a model may spend several requirements on one clause
            variables = range(1, shape.variables(vars(instance)) + 1)
            if all(name in variables for name in ports.names):
                return _incidence(list(variables), ({abs(v) - 1 for v in c} for c in field))
    names: list[Hashable] = [
        v.key if i in ports.positions or v.key not in ports.names else None
        for i, v in enumerate(ports.model.variables)
    ]
    return _incidence(names, (factor.scope for factor in factors(ports.model)))


def _incidence(
    names: list[Hashable], scopes: Iterable[Collection[int]]
) -> tuple[list[Hashable], list[tuple[int, int]]]:
    edges = []
    for scope in scopes:
        if len(scope) > 1:
            edges += [(v, len(names)) for v in scope]
            names.append(None)
    return names, edges


def framed(instance: Problem, ports: Ports) -> list[set[int]]:
    """Each node's neighbours, with the frame's nodes last."""
    names, edges = underlying(instance, ports)
    rim, hub = [names.index(name) for name in ports.names], len(names)
    for i, v in enumerate(rim):
        edges += [(v, hub), (v, hub + 1 + i), (rim[i - 1], hub + 1 + i)]
    neighbours: list[set[int]] = [set() for _ in range(hub + 1 + len(rim))]
    for u, v in edges:
        neighbours[u].add(v)
        neighbours[v].add(u)
    return neighbours


def prove_planarity(neighbours: Sequence[set[int]]) -> Embedding | Kuratowski:
    import networkx as nx

    nodes = range(len(neighbours))
    graph = build(nodes, ((u, v) for u in nodes for v in sorted(neighbours[u])))
    planar, found = nx.check_planarity(graph, counterexample=True)
    if planar:
        return Embedding(tuple(tuple(found.neighbors_cw_order(v)) for v in nodes))
    return Kuratowski(tuple(found.edges))
