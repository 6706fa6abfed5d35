"""3-Coloring → 3-SAT (folklore)."""

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.graphs.three_coloring import ThreeColoring
from reductions.problems.logic.three_sat import ThreeSat

clauses = local_reduction(ThreeColoring, ThreeSat, name="3-coloring-to-3-sat")


@clauses.variable
def _(g: Recorder, v: Node) -> None:
    """A variable for each node and colour. Each node has a colour."""
    g.clause(v, v["green"], v["blue"])


@clauses.constraint
def _(g: Recorder, u: Node, v: Node) -> None:
    """The ends of an edge share none."""
    for a, b in ((u, v), (u["green"], v["green"]), (u["blue"], v["blue"])):
        g.clause(~a, ~b)
