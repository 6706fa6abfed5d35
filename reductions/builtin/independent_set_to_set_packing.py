"""Independent Set → Set Packing, after Karp (1972)."""

from reductions.gadgets.local import local_reduction
from reductions.gadgets.parts import Node, Recorder
from reductions.problems.graphs.independent_set import IndependentSet
from reductions.problems.sets.set_packing import SetPacking

packing = local_reduction(
    IndependentSet, SetPacking, k=lambda k: k, name="independent-set-to-set-packing"
)


@packing.constraint
def _(g: Recorder, u: Node, v: Node) -> None:
    """The edges are the elements, and each node is the set of its edges."""
    g.element(u, v)
