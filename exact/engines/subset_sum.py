"""Subset sum over positive integers, where the sums or their residues fit a bitset."""

import math

from exact.budget import spend


def obstruction(numbers: list[int], target: int) -> int | None:
    """A modulus at which no subset reaches the target, if the gcd or a small one will do."""
    divisor = math.gcd(*numbers)
    if target % divisor:
        return divisor
    for modulus in range(3, 65) if len(numbers) > 30 else ():
        everything, reached = (1 << modulus) - 1, 1
        for a in numbers:
            turned = reached << a % modulus
            reached = (reached | turned | turned >> modulus) & everything
            if reached == everything:
                break
        if not reached >> target % modulus & 1:
            return modulus
    return None


def by_bitset(numbers: list[int], target: int) -> list[int] | None:
    """The chosen indices. Halving the list recovers them without storing a table per number."""
    if not target or len(numbers) == 1:
        return [] if not target else [0] if numbers[0] == target else None
    half = len(numbers) // 2
    up, down, mask = 1, 1 << target, (2 << target) - 1
    for i, a in enumerate(numbers):
        spend(target / 200_000)
        if a > target:
            continue
        if i < half:
            up = (up | up << a) & mask
        else:
            down |= down >> a
    middle = (up & down).bit_length() - 1
    if middle < 0:
        return None
    left, right = by_bitset(numbers[:half], middle), by_bitset(numbers[half:], target - middle)
    return (left or []) + [half + i for i in right or []]
