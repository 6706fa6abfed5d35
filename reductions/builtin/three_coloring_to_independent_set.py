"""3-Coloring → Independent Set (folklore)."""

from itertools import combinations

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.graphs.independent_set import IndependentSet
from reductions.problems.graphs.three_coloring import ThreeColoring

choices = local_reduction(
    ThreeColoring, IndependentSet, k=lambda n: n, name="3-coloring-to-independent-set"
)


@choices.variable
def _(g: Recorder, v: Node) -> None:
    """A triangle for each node, whose chosen corner is the node's colour."""
    for a, b in combinations((v, v["green"], v["blue"]), 2):
        g.edge(a, b)


@choices.constraint
def _(g: Recorder, u: Node, v: Node) -> None:
    """Like corners of neighbours are joined."""
    for a, b in ((u, v), (u["green"], v["green"]), (u["blue"], v["blue"])):
        g.edge(a, b)
