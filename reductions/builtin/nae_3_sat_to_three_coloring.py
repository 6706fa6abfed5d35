"""Not-all-equal 3-SAT → 3-Coloring, after Papadimitriou (1994)."""

from itertools import combinations

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.graphs.three_coloring import ThreeColoring
from reductions.problems.logic.nae_3_sat import Nae3Sat

colours = local_reduction(Nae3Sat, ThreeColoring, name="nae-3-sat-to-3-coloring")


@colours.variable
def _(g: Recorder, x: Node) -> None:
    """The two literals of a variable take the two colours that the shared node lacks."""
    for u, v in combinations((x, ~x, g.shared("neither")), 2):
        g.edge(u, v)


@colours.constraint
def _(g: Recorder, *literals: Node) -> None:
    """A triangle beside equal literals would have only two colours left."""
    corners = g.fresh(3 if literals else 4)  # a clique of four has no colouring
    for u, v in combinations(corners, 2):
        g.edge(u, v)
    for corner, literal in zip(corners, literals * 3, strict=False):
        g.edge(corner, literal)
