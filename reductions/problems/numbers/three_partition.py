"""3-Partition: can the 3m numbers be split into m triples of equal sum?

Garey and Johnson (1975).
"""

from random import Random
from typing import Self

from exact.errors import InputError
from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Naturals


@problem
class ThreePartition(Problem):
    """A solution gives each number's triple, from 0 to m − 1."""

    name = "3-partition"
    numbers: Naturals

    def validate(self) -> None:
        super().validate()
        if len(self.numbers) % 3:
            raise InputError("the count of numbers must be a multiple of 3")

    def model(self, m: Builder) -> Form:
        count = len(self.numbers) // 3
        triple = list(m.ints(len(self.numbers), 0, count - 1).values())
        for j in range(count):
            inside = [t == j for t in triple]
            m.require(sum(inside) == 3)
            m.require(m.dot(self.numbers, inside) * count == sum(self.numbers))
        return triple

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
