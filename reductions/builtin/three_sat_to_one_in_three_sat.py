"""3-SAT → One-in-three SAT (Schaefer, 1978)."""

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.logic.one_in_three_sat import OneInThreeSat
from reductions.problems.logic.three_sat import ThreeSat

exactly_one = local_reduction(ThreeSat, OneInThreeSat, name="3-sat-to-one-in-three-sat")


@exactly_one.constraint
def _(g: Recorder, *literals: Node) -> None:
    """If a and c are false, then q and r are too, so b must be true."""
    if not literals:
        g.clause()
        return
    (a, b, c), (p, q, r, s) = (literals * 3)[:3], g.fresh(4)
    g.clause(~a, p, q)
    g.clause(q, b, r)
    g.clause(r, s, ~c)
