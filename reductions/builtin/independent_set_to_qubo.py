"""Independent Set → QUBO, after Lucas (2014)."""

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.graphs.independent_set import IndependentSet
from reductions.problems.numbers.qubo import Qubo

energy = local_reduction(
    IndependentSet,
    Qubo,
    k=lambda k: -k,
    optimum=lambda _, opt: -opt,
    name="independent-set-to-qubo",
)


@energy.variable
def _(g: Recorder, v: Node) -> None:
    """A chosen node gains 1."""
    g.term(-1, v)


@energy.constraint
def _(g: Recorder, u: Node, v: Node) -> None:
    """An edge between chosen nodes loses 1, which is no better than dropping one of its ends."""
    g.term(1, u, v)
