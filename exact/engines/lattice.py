"""Guesses by lattice reduction. Whoever asks must test what comes back."""

from random import Random

from flint import fmpz_mat

from exact.budget import spend
from exact.numbers.field import Q

_FEED = 40  # bits for each call to LLL, which cannot be interrupted
_WEIGHT = 12  # in the end, a sum that is off by 1 counts as 2^12
_FRACTIONS = 16  # so many nearly always show the denominator that the rest share

Basis = list[list[int]]


def by_lattice(numbers: list[int], target: int, steps: int) -> list[int] | None:
    """The indices of a subset with this sum, for few numbers of many bits. None says nothing.

    With e = Σ − 2·target, a solution is a relation Σ ±aᵢ ± e = 0. Among long numbers every other
    relation has far larger coefficients, so LLL finds this one. Each step takes in more bits,
    or else starts from another order.
    """
    n, rng = len(numbers), Random(0)
    # A row is a vector of odd or of even coefficients, and then half their weighted sum.
    basis = [[2 * (j == i) for j in range(n + 1)] + [a] for i, a in enumerate(numbers)]
    basis.append([-1] * (n + 1) + [-target])
    for _ in range(steps):
        spend(n**3 / 400)
        coefficients = max(abs(x) for row in basis for x in row[:-1])
        shift = max(abs(row[-1]) for row in basis).bit_length() - coefficients.bit_length() - _FEED
        if shift <= -_WEIGHT:  # every bit has been used
            rng.shuffle(basis)
        basis = _reduced(basis, max(shift, -_WEIGHT))
        for *signs, last, rest in basis:
            if not rest and abs(last) == 1 and all(abs(sign) == 1 for sign in signs):
                return [i for i, sign in enumerate(signs) if sign != last]
    return None


def _reduced(basis: Basis, shift: int) -> Basis:
    """LLL, looking only at the last column's bits from `shift` up."""
    seen = [[*row[:-1], row[-1] >> shift if shift > 0 else row[-1] << -shift] for row in basis]
    _, change = fmpz_mat(seen).lll(True)  # True asks for the change of basis
    return [list(map(int, row)) for row in (change * fmpz_mat(basis)).tolist()]


def common_denominator(fractions: list[Q], error: Q) -> int:
    """A small q that makes each q·fraction whole to within about q·error, if there is one."""
    some = sorted(fractions, key=abs)[-_FRACTIONS:]
    spend(len(some) ** 3 / 400)
    # A vector is q, at a small weight, and then each q·fraction less a whole number.
    weight = 2**16
    unit = int((256 * weight / error).ceil())
    rows = [[weight, *(int((x * unit).floor()) for x in some)]]
    rows += [[0] + [unit * (j == i) for j in range(len(some))] for i in range(len(some))]
    return abs(int(fmpz_mat(rows).lll()[0, 0])) // weight
