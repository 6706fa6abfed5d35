"""QUBO → Ising, after Lucas (2014)."""

from collections import defaultdict
from fractions import Fraction
from typing import Any

from reductions.core.reduction import built_in, unchanged
from reductions.problems.numbers.ising import Ising
from reductions.problems.numbers.qubo import Qubo


@built_in(Qubo, Ising, lambda n, m, bits: {"n": n, "m": n + m, "bits": bits + 3})
def qubo_to_ising(source: Qubo) -> Ising:
    """Put (1 + s)/2 for each bit, and multiply by 4."""
    terms: dict[tuple[Any, Any], int | Fraction] = defaultdict(int)
    constant: int | Fraction = 0
    for (u, v), weight in source.terms.items():
        terms[u, u] += weight
        terms[v, v] += weight
        terms[u, v] += 0 if u == v else weight
        constant += 2 * weight if u == v else weight
    assert source.bound is not None
    return Ising(dict(terms), 4 * source.bound - constant)


qubo_to_ising.forward(unchanged)


qubo_to_ising.backward(unchanged)
