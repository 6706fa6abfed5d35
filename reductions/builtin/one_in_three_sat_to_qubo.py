"""One-in-three SAT → QUBO, after Lucas (2014)."""

from itertools import combinations

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.logic.one_in_three_sat import OneInThreeSat
from reductions.problems.numbers.qubo import Qubo

energy = local_reduction(OneInThreeSat, Qubo, k=0, name="one-in-three-sat-to-qubo")


@energy.constraint
def _(g: Recorder, *literals: Node) -> None:
    """A clause costs (1 − the sum of its literals)²."""
    g.term(1)
    for a in literals:
        g.term(-1, a)
    for a, b in combinations(literals, 2):
        g.term(2, a, b)
