"""The axioms of a metric, for a cost on a few kinds of point and any number of each kind."""

from collections.abc import Callable, Sequence
from itertools import permutations, product
from typing import Any, TypeVar

import sympy

from exact.budget import Undecided
from reductions.core.reduction import Proof
from reductions.prover.smt import NoProof
from reductions.prover.symbols import Context, lifted

Point = TypeVar("Point")


def prove_metric(
    kinds: Sequence[Callable[[Context], Point]], cost: Callable[[Point, Point, int], Any]
) -> Proof:
    """A kind makes a symbolic point. `cost` is also told, by 1 or 0, whether its points differ.

    Any three points are among three of each kind, so those cover every case. Raises Undecided.
    """
    context = Context()
    try:
        points = [kind(context) for kind in kinds for _ in range(3)]
        positions = range(len(points))
        c = {
            (i, j): lifted(context, cost(points[i], points[j], int(i != j))).expr
            for i, j in product(positions, repeat=2)
        }
        pairs = list(permutations(positions, 2))
        axioms = {
            "c(x, x) = 0.": [sympy.Eq(c[i, i], 0) for i in positions],
            "c(x, y) > 0 where x ≠ y.": [c[pair] > 0 for pair in pairs],
            "c(x, y) = c(y, x).": [sympy.Eq(c[i, j], c[j, i]) for i, j in pairs],
            "c(x, z) ≤ c(x, y) + c(y, z).": [
                c[i, k] <= c[i, j] + c[j, k] for i, j, k in product(positions, repeat=3)
            ],
        }
        for axiom, cases in axioms.items():
            if not context.follows(sympy.And(*cases)):
                raise NoProof(f"this does not follow: {axiom}")
    except NoProof as gap:
        raise Undecided(str(gap)) from None
    return Proof("for every n", list(axioms), ["Z3's answer on each axiom"])
