"""3-SAT → Max-2-SAT (Garey, Johnson and Stockmeyer, 1976)."""

from itertools import combinations

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.logic.max_2_sat import Max2Sat
from reductions.problems.logic.three_sat import ThreeSat

seven_of_ten = local_reduction(
    ThreeSat,
    Max2Sat,
    k=lambda m: 7 * m,
    optimum=lambda source, opt: 6 * len(source.clauses) + opt,
    name="3-sat-to-max-2-sat",
)


@seven_of_ten.constraint
def _(g: Recorder, *literals: Node) -> None:
    """Ten clauses on a fresh d, of which at best seven hold if (a ∨ b ∨ c) does, and else six."""
    (d,) = g.fresh(1)
    if not literals:
        for _ in range(6):
            g.clause(d)
        return
    g.clause(d)
    three = (literals * 3)[:3]
    for a in three:
        g.clause(a)
        g.clause(a, ~d)
    for a, b in combinations(three, 2):
        g.clause(~a, ~b)
