"""One-in-three SAT → Exact Cover (folklore)."""

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.logic.one_in_three_sat import OneInThreeSat
from reductions.problems.sets.exact_cover import ExactCover

exactly = local_reduction(OneInThreeSat, ExactCover, name="one-in-three-sat-to-exact-cover")


@exactly.variable
def _(g: Recorder, x: Node) -> None:
    """The literals are sets, and a variable's two share an element."""
    g.element(x, ~x)


@exactly.constraint
def _(g: Recorder, *literals: Node) -> None:
    """A clause is an element of copies of its literals, so that a repeated one counts twice."""
    copies = g.fresh(len(literals))
    for copy, literal in zip(copies, literals, strict=True):
        g.element(copy, ~literal)
    g.element(*copies)
