"""Feedback Arc Set: do at most k arcs meet every directed cycle?

Karp (1972).
"""

from collections.abc import Mapping
from typing import Any

from exact.model.builder import Builder
from exact.model.solutions import Form
from exact.model.terms import Condition
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Bound, SimpleDigraph
from reductions.shapes.graphs import edges_of


def require_no_cycle(
    m: Builder, graph: SimpleDigraph, gone: Mapping[tuple[Any, Any], Condition]
) -> None:
    """Among the arcs that are not gone. A bit says that one node leads to another.

    Only pairs that share a cycle get one, and then propagation alone finds any cycle that is left.
    """
    import networkx as nx

    component = {v: i for i, own in enumerate(nx.strongly_connected_components(graph)) for v in own}
    members: dict[int, list[Any]] = {}
    for v in graph:
        members.setdefault(component[v], []).append(v)
    leads = m.bools((u, w) for u in graph for w in members[component[u]] if u != w)
    for (u, v), is_gone in gone.items():
        if component[u] != component[v]:
            continue
        m.require(is_gone | leads[u, v])
        m.require(is_gone | ~leads[v, u])
        for w in members[component[u]]:
            if w not in (u, v):
                m.require(is_gone | ~leads[v, w] | leads[u, w])


@problem
class FeedbackArcSet(Problem):
    graph: SimpleDigraph
    k: Bound

    def model(self, m: Builder) -> Form:
        gone = m.bools(edges_of(self.graph))
        require_no_cycle(m, self.graph, gone)
        m.minimize(sum(gone.values()), bound=self.k)
        return gone
