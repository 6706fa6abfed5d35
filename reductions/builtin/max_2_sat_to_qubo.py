"""Max-2-SAT → QUBO, after Boros and Hammer (2002)."""

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.logic.max_2_sat import Max2Sat
from reductions.problems.numbers.qubo import Qubo

energy = local_reduction(Max2Sat, Qubo, k=lambda m, k: m - k, name="max-2-sat-to-qubo")


@energy.constraint
def _(g: Recorder, *literals: Node) -> None:
    """A clause costs the product of its negated literals."""
    g.term(1, *(~a for a in literals))
