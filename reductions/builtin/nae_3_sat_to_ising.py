"""Not-all-equal 3-SAT → Ising (folklore)."""

from itertools import combinations

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.logic.nae_3_sat import Nae3Sat
from reductions.problems.numbers.ising import Ising

energy = local_reduction(Nae3Sat, Ising, k=lambda m: -m, name="nae-3-sat-to-ising")


@energy.constraint
def _(g: Recorder, *literals: Node) -> None:
    """A clause is a frustrated triangle. Its energy is −1, or 3 if its spins are all equal."""
    for a, b in combinations((literals * 3)[:3], 2):
        g.term(1, a, b)
