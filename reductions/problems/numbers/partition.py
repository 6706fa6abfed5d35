"""Partition: can the numbers be split into two parts of equal sum?"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Self

from exact.model.constraints import Constraints
from reductions.cases import number_lists
from reductions.core.problem import Selection
from reductions.shapes.validation import wholes


@dataclass
class Partition(Selection):
    """A solution is the set of indices on one side."""

    numbers: list[int]
    reads_json = True

    def __post_init__(self) -> None:
        self.numbers = wholes(self.numbers, "numbers")

    def ground(self) -> range:
        return range(len(self.numbers))

    def accepts(self, chosen: set[int]) -> bool:
        return 2 * sum(self.numbers[i] for i in chosen) == sum(self.numbers)

    def constraints(self) -> Constraints:
        bits, total = Constraints(len(self.numbers)), sum(self.numbers)
        bits.row(dict(enumerate(self.numbers, 1)), (total + 1) // 2, total // 2)
        return bits

    def sizes(self) -> dict[str, int]:
        return {"n": len(self.numbers), "bits": sum(self.numbers).bit_length()}

    @classmethod
    def small_cases(cls, size: int) -> Iterable[Self]:
        return map(cls, number_lists.small_lists(size))

    @classmethod
    def random_case(cls, rng: Random, size: int) -> Self:
        numbers = number_lists.random_list(rng, max(size - 1, 1))
        last = number_lists.near(rng, number_lists.imbalance(numbers))
        return next(cls([*numbers, last if rng.random() < 0.8 else numbers[0]]).variants(rng))

    def variants(self, rng: Random) -> Iterator[Self]:
        yield type(self)(rng.sample(self.numbers, len(self.numbers)))

    def simpler(self) -> Iterable[Self]:
        return map(type(self), number_lists.simpler_lists(self.numbers))
