"""Max-2-SAT → Max Cut, after Garey, Johnson and Stockmeyer (1976)."""

from itertools import combinations

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.graphs.max_cut import MaxCut
from reductions.problems.logic.max_2_sat import Max2Sat

cut = local_reduction(Max2Sat, MaxCut, k=lambda m, k: 4 * m + 2 * k, name="max-2-sat-to-max-cut")


@cut.constraint
def _(g: Recorder, *literals: Node) -> None:
    """A clause is a triangle with a shared node, and two of its edges are cut unless both literals
    lie with that node. Heavy edges keep each literal apart from its negation."""
    if not literals:
        first, second = g.fresh(2)
        g.edge(first, second, 4)
        return
    a, b = literals[0], literals[-1]
    for u, v in combinations((a, b, g.shared("false")), 2):
        g.edge(u, v)
    g.edge(a, ~a, 2)
    g.edge(b, ~b, 2)
