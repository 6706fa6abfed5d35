"""Planar 3-Coloring → 3-Coloring, of which it is a special case."""

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.graphs.planar_3_coloring import Planar3Coloring
from reductions.problems.graphs.three_coloring import ThreeColoring

same = local_reduction(Planar3Coloring, ThreeColoring, name="planar-3-coloring-to-3-coloring")


@same.constraint
def _(g: Recorder, u: Node, v: Node) -> None:
    """The same graph."""
    g.edge(u, v)
