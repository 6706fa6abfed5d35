"""Exact 3-SAT → 3-SAT, of which it is a special case."""

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.logic.exact_3_sat import Exact3Sat
from reductions.problems.logic.three_sat import ThreeSat

same = local_reduction(Exact3Sat, ThreeSat, name="exact-3-sat-to-3-sat")


@same.constraint
def _(g: Recorder, a: Node, b: Node, c: Node) -> None:
    """The same formula."""
    g.clause(a, b, c)
