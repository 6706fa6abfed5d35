"""3-Coloring → QUBO, after Lucas (2014)."""

from itertools import combinations

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.graphs.three_coloring import ThreeColoring
from reductions.problems.numbers.qubo import Qubo

energy = local_reduction(ThreeColoring, Qubo, k=0, name="3-coloring-to-qubo")


@energy.variable
def _(g: Recorder, v: Node) -> None:
    """A bit for each node and colour. A node costs (1 − the sum of its bits)²."""
    bits = v, v["green"], v["blue"]
    g.term(1)
    for bit in bits:
        g.term(-1, bit)
    for a, b in combinations(bits, 2):
        g.term(2, a, b)


@energy.constraint
def _(g: Recorder, u: Node, v: Node) -> None:
    """An edge costs 1 for each colour that its ends share."""
    for a, b in ((u, v), (u["green"], v["green"]), (u["blue"], v["blue"])):
        g.term(1, a, b)
