"""Max Cut → Max Dicut (folklore)."""

from reductions.core.reduction import built_in, unchanged
from reductions.problems.graphs.max_cut import MaxCut
from reductions.problems.graphs.max_dicut import MaxDicut


@built_in(MaxCut, MaxDicut, lambda n, m, bits: {"n": n, "m": 2 * m, "bits": bits + 1})
def max_cut_to_max_dicut(source: MaxCut) -> MaxDicut:
    """Each edge runs both ways, and a cut takes one of the two."""
    return MaxDicut(source.graph.to_directed(), source.k)


max_cut_to_max_dicut.forward(unchanged)


max_cut_to_max_dicut.backward(unchanged)
