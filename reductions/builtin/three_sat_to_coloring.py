"""3-SAT → Coloring (Garey, Johnson and Stockmeyer, 1976)."""

from itertools import combinations

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.graphs.coloring import Coloring
from reductions.problems.logic.three_sat import ThreeSat

colours = local_reduction(ThreeSat, Coloring, k=3, name="3-sat-to-coloring")


@colours.once
def _(g: Recorder) -> None:
    """A triangle names the colours true, false and neither."""
    for u, v in (("true", "false"), ("false", "neither"), ("neither", "true")):
        g.edge(u, v)


@colours.variable
def _(g: Recorder, x: Node) -> None:
    for u, v in combinations((x, ~x, g.shared("neither")), 2):
        g.edge(u, v)


@colours.constraint
def _(g: Recorder, *literals: Node) -> None:
    """A clause is two OR gates: triangles whose tip must be false when both inputs are. The last
    tip must be true."""
    tip, *others = [*literals, *[g.shared("false")] * 3][:3]
    for literal in others:
        left, right, output = g.fresh(3)
        for u, v in ((tip, left), (literal, right), *combinations((left, right, output), 2)):
            g.edge(u, v)
        tip = output
    g.edge(tip, "false")
    g.edge(tip, "neither")
