"""Clique → Multicoloured Clique, after Fellows, Hermelin, Rosamond and Vialette (2009)."""

from itertools import combinations, product

from exact.model.solutions import Solution
from reductions.core.reduction import bound, built_in
from reductions.problems.graphs.clique import Clique
from reductions.problems.graphs.multicoloured_clique import MulticolouredClique
from reductions.shapes.graphs import build, nodes_numbered, numbered_edges, numbering


@built_in(
    Clique,
    MulticolouredClique,
    lambda n, m: {"n": n * (n + 1) + 2, "m": 2 * m * (n + 1) ** 2, "bits": 2 * n + 2},
)
def clique_to_multicoloured_clique(source: Clique) -> MulticolouredClique:
    """One copy of the nodes for each of the k colours. Copies of neighbours are joined, in rising
    order, so that each clique is there once."""
    n, k = len(source.graph), bound(source)
    if k > n:
        return MulticolouredClique(build(range(2), ()), [0, 1])
    nodes = list(product(range(k), range(1, n + 1)))
    pairs = product(combinations(range(k), 2), map(sorted, numbered_edges(source.graph)))
    edges = [((i, u), (j, v)) for (i, j), (u, v) in pairs]
    return MulticolouredClique(build(nodes, edges), [colour for colour, _ in nodes])


@clique_to_multicoloured_clique.forward
def _(source: Clique, clique: Solution) -> Solution:
    own = [v for node, v in numbering(source.graph).items() if node in clique]
    return set(enumerate(own[: bound(source)]))


@clique_to_multicoloured_clique.backward
def _(source: Clique, chosen: Solution) -> Solution:
    return nodes_numbered(source.graph, {v for _, v in chosen})
