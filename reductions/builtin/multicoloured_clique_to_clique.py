"""Multicoloured Clique → Clique (folklore)."""

from reductions.core.reduction import built_in, unchanged
from reductions.problems.graphs.clique import Clique
from reductions.problems.graphs.multicoloured_clique import MulticolouredClique
from reductions.shapes.graphs import build, edges_of


@built_in(MulticolouredClique, Clique, lambda n, m: {"n": n, "m": m})
def multicoloured_clique_to_clique(source: MulticolouredClique) -> Clique:
    """Edges within a colour go, and k is the number of colours."""
    colour = dict(zip(source.graph, source.colours, strict=True))
    edges = [(u, v) for u, v in edges_of(source.graph) if colour[u] != colour[v]]
    return Clique(build(source.graph, edges), len(set(source.colours)))


multicoloured_clique_to_clique.forward(unchanged)


multicoloured_clique_to_clique.backward(unchanged)
