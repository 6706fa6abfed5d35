"""Small, random and simpler lists of positive integers."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement
from random import Random


def small_lists(size: int) -> Iterator[list[int]]:
    """The multisets whose length or greatest member is `size`, and neither is more."""
    for length in range(1, size + 1):
        for numbers in combinations_with_replacement(range(1, size + 1), length):
            if size in (length, numbers[-1]):
                yield list(numbers)


def random_list(rng: Random, length: int) -> list[int]:
    """Numbers of any magnitude, often past what a double or an int64 holds."""
    bits = rng.choice([2, 3, 4, 6, 8, 10, 14, 20, 31, 40, 54, 64, 80])
    mixed = rng.random() < 0.25
    return [1 + rng.getrandbits(rng.randint(1, bits) if mixed else bits) for _ in range(length)]


def near(rng: Random, value: int) -> int:
    """The value itself or a near miss."""
    return max(1, value + rng.choice([0, 0, 0, -2, -1, 1, 2]))


def imbalance(numbers: list[int]) -> int:
    """The number that makes the greedy split of these exact. It is at most their greatest."""
    gap = 0
    for a in numbers:
        gap = abs(gap - a)
    return gap


def steps(value: int) -> Iterator[int]:
    """Amounts to take off a number: all of it, half, a quarter, down to 1."""
    return (value >> shift for shift in range(value.bit_length()))


def simpler_lists(numbers: list[int]) -> Iterator[list[int]]:
    """Merging, differencing and lowering two at once keep a near miss a near miss."""
    n = len(numbers)
    pairs = list(combinations(range(n), 2))
    if n > 1:
        yield from (numbers[:i] + numbers[i + 1 :] for i in range(n))
    for i, j in pairs:
        rest = [a for k, a in enumerate(numbers) if k not in (i, j)]
        for merged in (numbers[i] + numbers[j], abs(numbers[i] - numbers[j])):
            if merged or rest:
                yield [*rest, merged] if merged else rest
    if max(numbers, default=0) > 1:
        yield [(a + 1) // 2 for a in numbers]
    for group in [*pairs, *combinations(range(n), 1)]:
        for step in steps(max(min(numbers[i] for i in group) - 1, 0)):
            yield [a - step if k in group else a for k, a in enumerate(numbers)]
    if numbers != sorted(numbers):
        yield sorted(numbers)
