"""Knapsack: is there a set of items within the capacity whose value reaches the goal?"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement, product
from random import Random
from typing import Self

from exact.errors import InputError
from exact.model.constraints import Constraints
from reductions.cases import number_lists
from reductions.core.problem import Selection
from reductions.shapes.validation import whole, wholes


@dataclass
class Knapsack(Selection):
    """Each item is taken at most once. A solution is a set of indices."""

    weights: list[int]
    values: list[int]
    capacity: int
    goal: int
    reads_json = True

    def __post_init__(self) -> None:
        self.weights, self.values = wholes(self.weights, "weights"), wholes(self.values, "values")
        self.capacity, self.goal = whole(self.capacity, "capacity"), whole(self.goal, "goal")
        if len(self.weights) != len(self.values):
            raise InputError("there must be as many values as weights")

    def ground(self) -> range:
        return range(len(self.weights))

    def accepts(self, chosen: set[int]) -> bool:
        fits = sum(self.weights[i] for i in chosen) <= self.capacity
        return fits and sum(self.values[i] for i in chosen) >= self.goal

    def constraints(self) -> Constraints:
        bits = Constraints(len(self.weights))
        bits.at_least({v: -a for v, a in enumerate(self.weights, 1)}, -self.capacity)
        bits.at_least(dict(enumerate(self.values, 1)), self.goal)
        return bits

    def sizes(self) -> dict[str, int]:
        largest = max(sum(self.weights), sum(self.values), self.capacity, self.goal)
        return {"n": len(self.weights), "bits": largest.bit_length()}

    @classmethod
    def small_cases(cls, size: int) -> Iterator[Self]:
        """`size` items, with weights and values up to 2 or, for one item, 3."""
        kinds = list(product(range(1, 4 if size == 1 else 3), repeat=2))
        for items in combinations_with_replacement(kinds, size) if size else ():
            weights, values = map(list, zip(*items, strict=True))
            for capacity, goal in product(range(sum(weights) + 1), range(sum(values) + 2)):
                yield cls(weights, values, capacity, goal)

    @classmethod
    def random_case(cls, rng: Random, size: int) -> Self:
        weights, values = (number_lists.random_list(rng, size) for _ in range(2))
        chosen = sorted(range(size), key=lambda i: weights[i] / values[i])[: rng.randint(1, size)]
        bounds = (
            number_lists.near(rng, sum(each[i] for i in chosen)) for each in (weights, values)
        )
        return cls(weights, values, *bounds)

    def simpler(self) -> Iterator[Self]:
        for i, taken in product(self.ground() if len(self.weights) > 1 else (), (0, 1)):
            weights, values = list(self.weights), list(self.values)
            bounds = self.capacity - taken * weights.pop(i), self.goal - taken * values.pop(i)
            if min(bounds) >= 0:
                yield type(self)(weights, values, *bounds)
        for items, bound in (("weights", "capacity"), ("values", "goal")):
            numbers, limit = getattr(self, items), getattr(self, bound)
            for i, taken in product(self.ground(), (1, 0)):
                for step in number_lists.steps(max(numbers[i] - 1, 0)):
                    lower = [a - step * (k == i) for k, a in enumerate(numbers)]
                    yield replace(self, **{items: lower, bound: max(limit - taken * step, 0)})
            yield from (replace(self, **{bound: limit - s}) for s in number_lists.steps(limit))
