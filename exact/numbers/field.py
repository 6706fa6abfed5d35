"""Exact numbers: rationals, and a + b·√k for one radical k."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TypeAlias

from flint import fmpq, fmpz

from exact.errors import InputError

Q: TypeAlias = fmpq
ZERO, ONE = Q(0), Q(1)


class Surd:
    """a + b·√k with b ≠ 0 and k not a square. Arithmetic gives a plain Q when the root cancels."""

    __slots__ = ("a", "b", "k")

    def __init__(self, a: Q, b: Q, k: int) -> None:
        self.a, self.b, self.k = a, b, k

    def _like(self, a: Q, b: Q) -> Num:
        return Surd(a, b, self.k) if b else a

    def coefficient(self, k: int) -> Q:
        """The c with b·√self.k = c·√k."""
        if k == self.k:
            return self.b
        root = math.isqrt(k * self.k)
        if root * root != k * self.k:
            raise InputError(
                f"sqrt({fmpz(k)}) and sqrt({fmpz(self.k)}) are two radicals; only one is allowed"
            )
        return self.b * root / k

    def __add__(self, other: Num | int) -> Num:
        if isinstance(other, Surd):
            return self._like(self.a + other.a, self.b + other.coefficient(self.k))
        return Surd(self.a + other, self.b, self.k)

    def __mul__(self, other: Num | int) -> Num:
        if isinstance(other, Surd):
            a, b = other.a, other.coefficient(self.k)
            return self._like(self.a * a + self.b * b * self.k, self.a * b + self.b * a)
        return self._like(self.a * other, self.b * other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Surd:
        return Surd(-self.a, -self.b, self.k)

    def __sub__(self, other: Num | int) -> Num:
        return self + -other

    def __rsub__(self, other: Q | int) -> Num:
        return -self + other

    def norm(self) -> Q:
        """The product with the conjugate."""
        return self.a * self.a - self.b * self.b * self.k

    def __truediv__(self, other: Num | int) -> Num:
        return self * (ONE / other)

    def __rtruediv__(self, other: Q | int) -> Num:
        return Surd(self.a, -self.b, self.k) * (other / self.norm())

    def __abs__(self) -> Surd:
        return self if sign(self) > 0 else -self

    def __lt__(self, other: Num | int) -> bool:
        return sign(self - other) < 0

    def __le__(self, other: Num | int) -> bool:
        return sign(self - other) <= 0

    def __gt__(self, other: Num | int) -> bool:
        return sign(self - other) > 0

    def __ge__(self, other: Num | int) -> bool:
        return sign(self - other) >= 0

    def _key(self) -> tuple[Q, Q]:
        return self.a, self.b * abs(self.b) * self.k

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Surd) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __float__(self) -> float:
        return to_float(self)

    def __str__(self) -> str:
        root = f"sqrt({fmpz(self.k)})"
        if abs(self.b) != 1:
            root = f"{abs(self.b)}*{root}"
        return f"{self.a or ''}{'-' if self.b < 0 else '+' if self.a else ''}{root}"

    __repr__ = __str__


Num: TypeAlias = Q | Surd


def sign(x: Num) -> int:
    if isinstance(x, Surd):
        a, b = sign(x.a), sign(x.b)
        return a if a == -b and x.norm() > ZERO else b
    return 0 if not x else 1 if x > ZERO else -1


def size(x: Num) -> Num:
    """|x|. The built-in loses the type of a union."""
    return x.__abs__()


def sqrt(x: Q | int) -> Num:
    """The exact root of a rational x ≥ 0.

    >>> sqrt(18), sqrt(Q(9, 4))
    (3*sqrt(2), 3/2)
    """
    x = Q(x)
    k, factor = int(x.p * x.q), Q(1, x.q)
    root = math.isqrt(k)
    if root * root == k:
        return factor * root
    # Only for looks: `coefficient` matches the rest.
    for p in range(2, min(root, 200) + 1) if k.bit_length() < 2000 else ():
        while k % (p * p) == 0:
            k, factor = k // (p * p), factor * p
    return Surd(ZERO, factor, k)


def radical(numbers: Iterable[Num]) -> int:
    """The one k under the roots among `numbers`, or 1 if all are rational."""
    k = 1
    for x in numbers:
        if isinstance(x, Surd):
            k = x.k if k == 1 else k
            x.coefficient(k)
    return k


def exponent(x: Q) -> int:
    """log₂|x|, to within 1."""
    return int(x.p.bit_length() - x.q.bit_length())


def root_below(x: Q, bits: int) -> Q:
    """A rational at most √x, with a relative error below 2^-bits."""
    return Q(math.isqrt(int(x.p * x.q) << 2 * bits), x.q << bits)


def rational_near(x: Num, bits: int) -> Q:
    """A rational within a relative error of 2^-bits."""
    if not isinstance(x, Surd):
        return x
    root = x.b * root_below(Q(x.k), bits + 1)
    # Going through the conjugate avoids cancellation.
    return x.norm() / (x.a - root) if x.a * x.b < 0 else x.a + root


def shortened(x: Num, bits: int) -> Q:
    """A binary fraction of about `bits` bits, near x."""
    near = rational_near(x, bits)
    unit = Q(2) ** (exponent(near) - bits)
    return (near / unit).floor() * unit


def floor(x: Num) -> int:
    if not isinstance(x, Surd):
        return int(x.floor())
    n = int(rational_near(x, max(exponent(rational_near(x, 2)), 0) + 8).floor())
    return n - 1 if x < n else n + 1 if x >= n + 1 else n


def to_float(x: Num) -> float:
    """A double within a few units in the last place. It keeps the sign, even on underflow."""
    try:
        return float(rational_near(x, 60)) or sign(x) * 5e-324
    except OverflowError:
        return sign(x) * math.inf
