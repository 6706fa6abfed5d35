"""Seeded Partition and Subset Sum instances with a chosen answer."""

import math
from collections.abc import Iterator
from contextlib import suppress
from random import Random

from exact import limits
from exact.errors import InputError, quoted
from reductions.cases.magnitudes import imbalance
from reductions.core.solving import solve
from reductions.problems.numbers.partition import Partition
from reductions.problems.numbers.subset_sum import SubsetSum

_TRIES = 200
_DECIDABLE = 50  # numbers that meeting in the middle decides in seconds


def wants_yes(answer: str) -> bool:
    if answer not in ("yes", "no"):
        raise InputError(f"the answer must be yes or no, not {quoted(answer)}")
    return answer == "yes"


def _draws(rng: Random, count: int, top: int) -> Iterator[list[int]]:
    return ([rng.randint(1, top) for _ in range(count)] for _ in range(_TRIES))


def _obstructed(rng: Random, size: int, top: int) -> Iterator[list[int]]:
    """All but one are multiples of an odd modulus, so no signed sum is 0."""
    moduli = [m for m in (3, 5, 7, 11, 13) if 4 * m <= top] or [3]
    for _ in range(_TRIES if top >= 3 else 0):
        modulus, stranger = rng.choice(moduli), rng.randint(1, top)
        if stranger % modulus:
            yield [stranger, *(modulus * rng.randint(1, top // modulus) for _ in range(size - 1))]


def _hides_nothing(numbers: list[int]) -> bool:
    """Neither parity nor a common factor settles it."""
    return sum(numbers) % 2 == 0 and math.gcd(*numbers) == 1


def _candidates(
    rng: Random, size: int, bits: int, yes: bool, near_miss: bool
) -> Iterator[list[int]]:
    top = 2**bits - 1
    if yes:
        yield from ([*rest, imbalance(rest)] for rest in _draws(rng, size - 1, top))
        return
    # About 2^(size − bits)/√size of the random splits are exact.
    if size <= _DECIDABLE and size - bits - math.log2(size) / 2 < 1.5:
        for *rest, last in _draws(rng, size, top):
            numbers = [*rest, imbalance(rest) + 2 if near_miss else last]
            if _hides_nothing(numbers) and solve(Partition(numbers)).answer == "no":
                yield numbers
    if not near_miss:
        yield from filter(_hides_nothing, _obstructed(rng, size, top))


def hard_numbers(
    rng: Random, size: int, bits: int, answer: str, near_miss: bool = False
) -> list[int]:
    """`size` positive numbers below 2^bits. In a near miss, the best split is off by 2."""
    limits.at_most(limits.DIMENSION, size, "the size")
    limits.at_most(limits.DIGITS, bits, "the number of bits")
    limits.at_most(limits.CELLS, size * bits, "size times bits")
    if size < 1 or bits < 1:
        raise InputError("the size and the bits must be at least 1")
    if near_miss and wants_yes(answer):
        raise InputError("a near miss is a NO instance; add --answer no")
    for numbers in _candidates(rng, size, bits, wants_yes(answer), near_miss):
        if 0 < min(numbers) <= max(numbers) < 2**bits:
            rng.shuffle(numbers)
            return numbers
    kind = "near miss" if near_miss else f"{answer.upper()} instance"
    raise InputError(
        f"found no {kind} of {size} numbers with {bits} bits; try more bits or numbers"
    )


def partition(
    size: int = 16,
    bits: int | None = None,
    answer: str = "yes",
    near_miss: bool = False,
    seed: int = 0,
) -> Partition:
    """Partition with a planted answer."""
    problem = Partition(
        hard_numbers(Random(seed), size, size if bits is None else bits, answer, near_miss)
    )
    problem.origin["answer"] = answer
    return problem


def subset_sum(
    size: int = 16, bits: int | None = None, answer: str = "yes", seed: int = 0
) -> SubsetSum:
    """Subset Sum with a planted answer: a Partition instance less one number."""
    *numbers, last = partition(size + 1, size if bits is None else bits, answer, seed=seed).numbers
    problem = SubsetSum(numbers, (sum(numbers) + last) // 2)
    problem.origin["answer"] = answer
    return problem


def closest_numbers(rng: Random, size: int, bits: int, answer: str) -> list[int]:
    """A NO is a near miss, unless there are too many numbers for their bits."""
    if answer == "no":
        with suppress(InputError):
            return hard_numbers(rng, size, bits, answer, near_miss=True)
    return hard_numbers(rng, size, bits, answer)
