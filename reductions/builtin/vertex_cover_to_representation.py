"""Vertex Cover → least error against strategic representation. This is not in the paper."""

from typing import Any

from reductions.core.reduction import Reduction, reduction
from reductions.problems.graphs.vertex_cover import VertexCover
from reductions.problems.learning.representation import Representation
from reductions.shapes.graphs import nodes_numbered, numbered_edges, numbering


def items(source: VertexCover, k: int) -> list[tuple[list[int], int]]:
    """Nodes are the attributes 1 … n, and the core C is k − 1 negative ones."""
    core = list(range(-1, -k, -1))
    sample = [([*core, v], -1) for v in numbering(source.graph).values()]
    for edge in numbered_edges(source.graph):
        sample.append(([*core, *edge], 1))
        sample += [([*(a for a in core if a != c), *edge], -1) for c in core]
    return sample


def _cover(source: VertexCover, family: Any) -> set[Any]:
    """The nodes that were learned alone, and one end of each edge that they miss."""
    nodes = ([a for a in member if a > 0] for member in family)
    cover = {each[0] for each in nodes if len(each) == 1}
    for u, v in numbered_edges(source.graph):
        if u not in cover and v not in cover:
            cover.add(u)
    return nodes_numbered(source.graph, cover)


def hardness(k: int) -> Reduction[VertexCover, Representation]:
    @reduction(
        VertexCover,
        Representation,
        size=lambda n, m: {"n": n + k - 1, "m": n + k * m},
        name="vertex-cover-to-representation",
    )
    def build(source: VertexCover) -> Representation:
        """A negative item for each node and a positive one for each edge, so that the least error
        is the cover number. For k > 1, every item also has a core of k − 1 attributes."""
        return Representation(items(source, k), k, errors=source.k)

    build.forward(
        lambda g, cover: {frozenset([*range(-1, -k, -1), numbering(g.graph)[v]]) for v in cover}
    )
    build.backward(_cover)
    return build


vertex_cover_to_representation = hardness(k=1)
