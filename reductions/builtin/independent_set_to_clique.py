"""Independent Set → Clique, after Garey and Johnson (1979)."""

from reductions.core.reduction import built_in, unchanged
from reductions.problems.graphs.clique import Clique
from reductions.problems.graphs.independent_set import IndependentSet
from reductions.shapes.graphs import complement


@built_in(IndependentSet, Clique, lambda n, m: {"n": n, "m": n * (n - 1) / 2})
def independent_set_to_clique(source: IndependentSet) -> Clique:
    """The complement graph."""
    return Clique(complement(source.graph), source.k)


independent_set_to_clique.forward(unchanged)
independent_set_to_clique.backward(unchanged)
