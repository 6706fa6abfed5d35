"""3-SAT → Vertex Cover (Garey and Johnson, 1979)."""

from itertools import combinations

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.graphs.vertex_cover import VertexCover
from reductions.problems.logic.three_sat import ThreeSat

cover = local_reduction(
    ThreeSat, VertexCover, k=lambda n, m: n + 2 * m, name="3-sat-to-vertex-cover"
)


@cover.variable
def _(g: Recorder, x: Node) -> None:
    """An edge for each variable, whose chosen end is the true literal."""
    g.edge(x, ~x)


@cover.constraint
def _(g: Recorder, *literals: Node) -> None:
    """A triangle for each clause. Its unchosen corner needs a true literal."""
    corners = g.fresh(3 if literals else 4)  # two nodes cannot cover a clique of four
    for u, v in combinations(corners, 2):
        g.edge(u, v)
    for corner, literal in zip(corners, literals * 3, strict=False):
        g.edge(corner, literal)
