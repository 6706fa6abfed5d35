"""Max Cut → QUBO, after Lucas (2014)."""

from fractions import Fraction
from typing import Any

from exact.model.terms import exact_number
from reductions.core.reduction import built_in, unchanged
from reductions.problems.graphs.max_cut import MaxCut
from reductions.problems.numbers.qubo import Qubo


@built_in(
    MaxCut,
    Qubo,
    lambda n, m, bits: {"n": n, "m": n + m, "bits": bits + 3},
    optimum=lambda _, opt: -opt,
)
def max_cut_to_qubo(source: MaxCut) -> Qubo:
    """An edge uv gains its weight times u + v − 2uv."""
    terms: dict[tuple[Any, Any], int | Fraction] = {(v, v): 0 for v in source.graph}
    for u, v, given in source.graph.edges(data="weight", default=1):
        weight = exact_number(given)
        terms[u, u] -= weight
        terms[v, v] -= weight
        terms[u, v] = 2 * weight
    assert source.k is not None
    return Qubo(terms, -source.k)


max_cut_to_qubo.forward(unchanged)


max_cut_to_qubo.backward(unchanged)
