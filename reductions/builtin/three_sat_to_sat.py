"""3-SAT → SAT, of which it is a special case."""

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.logic.sat import Sat
from reductions.problems.logic.three_sat import ThreeSat

same = local_reduction(ThreeSat, Sat, name="3-sat-to-sat")


@same.constraint
def _(g: Recorder, *literals: Node) -> None:
    """A formula with short clauses is a formula."""
    g.clause(*literals)
