"""Subset Sum: does some subset of the numbers add up to the target?"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from exact.model.constraints import Constraints
from reductions.cases import number_lists
from reductions.core.problem import Selection
from reductions.shapes.validation import whole, wholes


@dataclass
class SubsetSum(Selection):
    """A solution is a set of indices."""

    numbers: list[int]
    target: int
    reads_json = True

    def __post_init__(self) -> None:
        self.numbers, self.target = wholes(self.numbers, "numbers"), whole(self.target, "target")

    def ground(self) -> range:
        return range(len(self.numbers))

    def accepts(self, chosen: set[int]) -> bool:
        return sum(self.numbers[i] for i in chosen) == self.target

    def constraints(self) -> Constraints:
        bits = Constraints(len(self.numbers))
        bits.row(dict(enumerate(self.numbers, 1)), self.target, self.target)
        return bits

    def sizes(self) -> dict[str, int]:
        return {"n": len(self.numbers), "bits": max(sum(self.numbers), self.target).bit_length()}

    @classmethod
    def small_cases(cls, size: int) -> Iterator[Self]:
        for numbers in number_lists.small_lists(size):
            yield from (cls(numbers, target) for target in range(sum(numbers) + 2))

    @classmethod
    def random_case(cls, rng: Random, size: int) -> Self:
        numbers = number_lists.random_list(rng, size)
        return cls(numbers, number_lists.near(rng, sum(a for a in numbers if rng.random() < 0.5)))

    def variants(self, rng: Random) -> Iterator[Self]:
        yield replace(self, numbers=rng.sample(self.numbers, len(self.numbers)))

    def simpler(self) -> Iterator[Self]:
        for numbers in number_lists.simpler_lists(self.numbers):
            drop = sum(self.numbers) - sum(numbers)
            targets = (self.target, self.target - drop, self.target - drop // 2, self.target // 2)
            for target in dict.fromkeys(targets):
                if 0 <= target <= sum(numbers) + 1:
                    yield type(self)(numbers, target)
        for step in number_lists.steps(self.target):
            yield replace(self, target=self.target - step)
