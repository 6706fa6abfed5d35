"""Clique → Independent Set, after Garey and Johnson (1979)."""

from reductions.core.reduction import built_in, unchanged
from reductions.problems.graphs.clique import Clique
from reductions.problems.graphs.independent_set import IndependentSet
from reductions.shapes.graphs import complement


@built_in(Clique, IndependentSet, lambda n, m: {"n": n, "m": n * (n - 1) / 2})
def clique_to_independent_set(source: Clique) -> IndependentSet:
    """The complement graph."""
    return IndependentSet(complement(source.graph), source.k)


clique_to_independent_set.forward(unchanged)
clique_to_independent_set.backward(unchanged)
