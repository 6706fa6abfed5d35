"""Ising → QUBO, after Lucas (2014)."""

from collections import defaultdict
from fractions import Fraction
from typing import Any

from reductions.core.reduction import built_in, unchanged
from reductions.problems.numbers.ising import Ising
from reductions.problems.numbers.qubo import Qubo


@built_in(Ising, Qubo, lambda n, m, bits: {"n": n, "m": n + m, "bits": bits + 4})
def ising_to_qubo(source: Ising) -> Qubo:
    """Put 2x − 1 for each spin."""
    terms: dict[tuple[Any, Any], int | Fraction] = defaultdict(int)
    constant: int | Fraction = 0
    for (u, v), weight in source.terms.items():
        if u == v:
            terms[u, u] += 2 * weight
        else:
            terms[u, u] -= 2 * weight
            terms[v, v] -= 2 * weight
            terms[u, v] += 4 * weight
        constant += -weight if u == v else weight
    assert source.bound is not None
    return Qubo(dict(terms), source.bound - constant)


ising_to_qubo.forward(unchanged)


ising_to_qubo.backward(unchanged)
