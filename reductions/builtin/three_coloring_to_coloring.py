"""3-Coloring → Coloring, of which it is a special case."""

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.graphs.coloring import Coloring
from reductions.problems.graphs.three_coloring import ThreeColoring

same = local_reduction(ThreeColoring, Coloring, k=3, name="3-coloring-to-coloring")


@same.constraint
def _(g: Recorder, u: Node, v: Node) -> None:
    """The same graph, with k = 3."""
    g.edge(u, v)
