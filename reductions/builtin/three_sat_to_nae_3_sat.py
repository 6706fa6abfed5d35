"""3-SAT → Not-all-equal 3-SAT (Schaefer, 1978)."""

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.logic.nae_3_sat import Nae3Sat
from reductions.problems.logic.three_sat import ThreeSat

not_all_equal = local_reduction(ThreeSat, Nae3Sat, name="3-sat-to-nae-3-sat")


@not_all_equal.constraint
def _(g: Recorder, *literals: Node) -> None:
    """A shared variable stands for false, and a, b, c and it must not be all equal. A fresh
    variable cuts that in two."""
    (a, b, c), (link,) = [*literals, *[g.shared("false")] * 3][:3], g.fresh(1)
    g.clause(a, b, link)
    g.clause(~link, c, "false")
