"""3-Partition: can the 3m numbers be split into m triples of equal sum?

Garey and Johnson (1975).
"""

import math
from collections import defaultdict
from itertools import combinations
from random import Random
from typing import Self

from exact import limits
from exact.errors import InputError
from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Naturals
from reductions.shapes.set_systems import holders


@problem
class ThreePartition(Problem):
    """A solution is a set of triples of indices, each in rising order."""

    name = "3-partition"
    numbers: Naturals

    def validate(self) -> None:
        super().validate()
        if len(self.numbers) % 3:
            raise InputError("the count of numbers must be a multiple of 3")

    def model(self, m: Builder) -> Form:
        chosen = m.bools(self._fitting())
        bits = list(chosen.values())
        for own in holders(range(len(self.numbers)), chosen):
            m.require(sum(bits[i] for i in own) == 1)
        return chosen

    def _fitting(self) -> list[tuple[int, int, int]]:
        """The triples that have the right sum."""
        a, places = self.numbers, defaultdict[int, list[int]](list)
        limits.at_most(limits.CLAUSES, math.comb(len(a), 2), "the number of pairs")
        for i, number in enumerate(a):
            places[number].append(i)
        share, rest = divmod(3 * sum(a), len(a) or 1)
        triples: list[tuple[int, int, int]] = []
        if rest:
            return triples
        for i, j in combinations(range(len(a)), 2):
            triples += ((i, j, k) for k in places.get(share - a[i] - a[j], ()) if k > j)
            limits.at_most(limits.VARIABLES, len(triples), "the number of triples that fit")
        return triples

    @classmethod
    def random_case(cls, rng: Random, size: int) -> Self:
        """Triples of one sum, and then perhaps with some units moved, or one added."""
        top = rng.choice([9, 30])
        pairs = [(rng.randint(1, top), rng.randint(1, top)) for _ in range(2 + size // 9)]
        numbers = [x for a, b in pairs for x in (a, b, 2 * top + 1 - a - b)]
        moved = rng.choice([0, 1, 1, numbers[0] // 2])
        numbers[0] -= moved
        numbers[-1] += moved + (rng.random() < 0.2)  # the sum need not divide evenly
        return cls(rng.sample(numbers, len(numbers)))
