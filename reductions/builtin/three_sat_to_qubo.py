"""3-SAT → QUBO, after Ishikawa (2011)."""

from itertools import combinations

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.logic.three_sat import ThreeSat
from reductions.problems.numbers.qubo import Qubo

energy = local_reduction(ThreeSat, Qubo, k=0, name="3-sat-to-qubo")


@energy.constraint
def _(g: Recorder, *literals: Node) -> None:
    """A clause costs the product of its negated literals. For three, xyz is the least value over a
    fresh w of w·(1 − x − y − z) + xy + xz + yz."""
    negated = [~a for a in literals]
    if len(negated) < 3:
        g.term(1, *negated)
        return
    (w,) = g.fresh(1)
    g.term(1, w)
    for x in negated:
        g.term(-1, w, x)
    for x, y in combinations(negated, 2):
        g.term(1, x, y)
