"""Not-all-equal 3-SAT → 3-SAT (folklore)."""

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.logic.nae_3_sat import Nae3Sat
from reductions.problems.logic.three_sat import ThreeSat

both_ways = local_reduction(Nae3Sat, ThreeSat, name="nae-3-sat-to-3-sat")


@both_ways.constraint
def _(g: Recorder, *literals: Node) -> None:
    """One literal is true, and one is false."""
    g.clause(*literals)
    g.clause(*(~a for a in literals))
