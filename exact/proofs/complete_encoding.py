"""An encoding that needs no hints, for exports. No certificate refers to it."""

from dataclasses import replace

from exact.model.builder import Builder
from exact.model.model import Model
from exact.model.terms import Condition
from exact.proofs.encoding import Encoding


def complete_encoding(model: Model) -> Encoding:
    return Encoding(_without_networks(model))


def _without_networks(model: Model) -> Model:
    """Every node but the first has a chosen edge to a node of smaller depth."""
    if not model.networks:
        return model
    m = Builder()
    for network in model.networks:
        n = len(network.nodes)
        depth = m.ints(n, 0, n - 1)
        ways: list[list[Condition]] = [[] for _ in range(n)]
        for u, v, present in network.edges:
            ways[u].append(present & (depth[v] < depth[u]))
            ways[v].append(present & (depth[u] < depth[v]))
        for parents in ways[1:]:
            m.require(m.any(parents))
    variables = [*model.variables, *m.model.variables]
    return replace(model.requiring(m.model.requirements), variables=variables, networks=[])
