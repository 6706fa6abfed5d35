"""Not-all-equal 3-SAT → Set Splitting, after Lovász (1973)."""

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.logic.nae_3_sat import Nae3Sat
from reductions.problems.sets.set_splitting import SetSplitting

splitting = local_reduction(Nae3Sat, SetSplitting, name="nae-3-sat-to-set-splitting")


@splitting.variable
def _(g: Recorder, x: Node) -> None:
    """The literals are the elements, and a variable's two are a set."""
    g.set(x, ~x)


@splitting.constraint
def _(g: Recorder, *literals: Node) -> None:
    """So is each clause."""
    g.set(*literals)
