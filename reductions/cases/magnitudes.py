"""Random numbers. Each field gets a magnitude of its own, since faults hide in their ratios."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

# Past what a float32, an int32, a double and an int64 hold.
_BITS = (4, 5, 6, 8, 10, 14, 20, 25, 32, 40, 54, 64, 80)


class Magnitude(NamedTuple):
    low: int
    high: int
    spread: bool = False  # over all lengths of number, and not evenly

    def draw(self, rng: Random) -> int:
        width = self.high - self.low
        if self.spread:
            width >>= rng.randrange(width.bit_length() + 1)
        return self.low + rng.randint(0, width)


def random_magnitude(rng: Random, constants: Sequence[int]) -> Magnitude:
    """`constants` come from the code under test, which may change its ways near them."""
    if constants and rng.random() < 0.3:
        c = rng.choice(constants)
        return rng.choice(
            [Magnitude(max(c - 2, 0), c + 2), Magnitude(c, 3 * c), Magnitude(1, 4 * c * c, True)]
        )
    if rng.random() < 0.45:
        return Magnitude(rng.choice([0, 1, 1]), rng.choice([2, 3, 5, 9]))
    top = 1 << rng.choice(_BITS)
    if rng.random() < 0.2:  # nearly equal, so that rounding makes them equal
        return Magnitude(top - 2, top + 5)
    return Magnitude(1, top, rng.random() < 0.3)


def near(rng: Random, value: int) -> int:
    """The value itself or a near miss."""
    return value + rng.choice([0, 0, 0, -2, -1, 1, 2])


def imbalance(numbers: Sequence[int]) -> int:
    """The number that makes the greedy split of these exact. It is at most their greatest."""
    gap = 0
    for a in numbers:
        gap = abs(gap - a)
    return gap


def some_sum(rng: Random, numbers: Sequence[int]) -> int:
    return sum(a for a in numbers if rng.random() < 0.5)
