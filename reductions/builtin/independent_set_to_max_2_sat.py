"""Independent Set → Max-2-SAT, after Papadimitriou and Yannakakis (1991)."""

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.graphs.independent_set import IndependentSet
from reductions.problems.logic.max_2_sat import Max2Sat

most = local_reduction(
    IndependentSet, Max2Sat, k=lambda m, k: m + k, name="independent-set-to-max-2-sat"
)


@most.variable
def _(g: Recorder, v: Node) -> None:
    """Each node would like to be chosen."""
    g.clause(v)


@most.constraint
def _(g: Recorder, u: Node, v: Node) -> None:
    """An edge within the set loses as much as one of its ends gains."""
    g.clause(~u, ~v)
