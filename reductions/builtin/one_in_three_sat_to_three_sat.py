"""One-in-three SAT → 3-SAT (folklore)."""

from itertools import combinations

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.logic.one_in_three_sat import OneInThreeSat
from reductions.problems.logic.three_sat import ThreeSat

pairwise_apart = local_reduction(OneInThreeSat, ThreeSat, name="one-in-three-sat-to-3-sat")


@pairwise_apart.constraint
def _(g: Recorder, *literals: Node) -> None:
    """One literal is true, and no two are."""
    g.clause(*literals)
    for a, b in combinations(literals, 2):
        g.clause(~a, ~b)
