"""Not-all-equal 3-SAT → Max Cut, after Papadimitriou (1994)."""

from itertools import combinations

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.graphs.max_cut import MaxCut
from reductions.problems.logic.nae_3_sat import Nae3Sat

cut = local_reduction(Nae3Sat, MaxCut, k=lambda n, m: n + 2 * m, name="nae-3-sat-to-max-cut")


@cut.variable
def _(g: Recorder, x: Node) -> None:
    """An edge for each variable, which must be cut."""
    g.edge(x, ~x)


@cut.constraint
def _(g: Recorder, *literals: Node) -> None:
    """A triangle for each clause. Two of its edges are cut, unless its literals are all equal."""
    for u, v in combinations((literals * 3)[:3], 2):
        g.edge(u, v)
