"""The terms of the modelling language. What `evaluate` returns is what a term means.

A *condition* is a term whose value is 0 or 1, so conditions can be added up like bits.
"""

from __future__ import annotations

import math
from collections.abc import Hashable
from fractions import Fraction
from typing import NoReturn, TypeAlias

import numpy as np

from exact.errors import InputError, quoted
from exact.numbers.notation import rational

Number: TypeAlias = int | Fraction
Weights: TypeAlias = "dict[Term, Number]"
Span: TypeAlias = tuple[Number | float, Number | float]  # a float is an infinity


def exact_number(value: object) -> Number:
    if type(value) is int:
        return value
    if type(value) is Fraction:
        return value if value.denominator > 1 else value.numerator
    if isinstance(value, bool | np.bool_):
        return int(value)
    if isinstance(value, str):
        raise InputError(f"{quoted(value)} is text, not a number")
    x = rational(value)
    return int(x.p) if x.q == 1 else Fraction(int(x.p), int(x.q))


class Values(dict["Term", Number]):
    """The values of the variables. Any other term is evaluated when first asked for."""

    def __missing__(self, term: Term) -> Number:
        self[term] = value = term.evaluate(self)
        return value


class Term:
    __slots__ = ()
    __hash__ = object.__hash__
    __array_ufunc__ = None  # so that NumPy's numbers leave `a * x` to us

    def evaluate(self, values: Values) -> Number:
        raise NotImplementedError

    def span(self) -> Span:
        """Bounds on the value, from the variables' own bounds."""
        raise NotImplementedError

    def is_real(self) -> bool:
        return False

    def linear(self) -> Linear:
        return Linear([(self, 1)], 0)

    def __add__(self, other: Operand) -> Linear:
        return self.linear() + other

    __radd__ = __add__

    def __sub__(self, other: Operand) -> Linear:
        return self + (-other if isinstance(other, Term) else -exact_number(other))

    def __rsub__(self, other: Operand) -> Linear:
        return -self + other

    def __neg__(self) -> Linear:
        return self.scaled(-1)

    def scaled(self, factor: Number) -> Linear:
        return Linear([(self, factor)], 0)

    def __mul__(self, other: Operand) -> Term:
        if not isinstance(other, Term):
            return self.scaled(exact_number(other))
        if isinstance(self, Condition) and isinstance(other, Condition):
            return _product(self, other)
        left, right = self.linear(), other.linear()
        total = right.scaled(left.constant)
        for s, a in left.weights().items():
            total += s.scaled(a * right.constant)
            for t, b in right.weights().items():
                total += _product(s, t).scaled(a * b)
        return total

    __rmul__ = __mul__

    def __truediv__(self, divisor: Number) -> Linear:
        return self.scaled(1 / Fraction(exact_number(divisor)))

    def __pow__(self, power: int) -> Term:
        if not isinstance(power, int) or power < 1:
            raise InputError("a power must be a whole number, at least 1")
        return math.prod([self] * (power - 1), start=self)

    def __abs__(self) -> Term:
        return Greatest((self, -self))

    def __ge__(self, other: Operand) -> Range:
        return _compared(self, other, at_least=True, at_most=False)

    def __le__(self, other: Operand) -> Range:
        return _compared(self, other, at_least=False, at_most=True)

    def __gt__(self, other: Operand) -> Range:
        return _compared(self, other, at_least=True, at_most=False, strict=True)

    def __lt__(self, other: Operand) -> Range:
        return _compared(self, other, at_least=False, at_most=True, strict=True)

    def __eq__(self, other: Operand) -> Range:  # type: ignore[override]
        return _compared(self, other, at_least=True, at_most=True)

    def __ne__(self, other: Operand) -> Condition:  # type: ignore[override]
        return Not(self == other)

    def __bool__(self) -> NoReturn:
        raise InputError(
            "a term of the model has no value yet, so Python's if, and, or, not, in, any, all, "
            "max, min and a <= x <= b cannot use it; write &, |, ~, m.implies, m.any, m.all, "
            "m.max, m.min or m.between"
        )


Operand: TypeAlias = Term | Number


class Linear(Term):
    """constant + Σ weight·term.

    `sum` must not copy what it has so far at every step. So a sum shares one growing list with
    the sums that extend it, and owns just the first `length` entries.
    """

    __slots__ = ("constant", "entries", "length")

    def __init__(self, entries: list[tuple[Term, Number]], constant: Number) -> None:
        self.entries, self.length, self.constant = entries, len(entries), constant

    def weights(self) -> Weights:
        """Each term once, in the order of first use, and none with the weight 0."""
        own = self.entries[: self.length]
        weights = dict(own)
        if len(weights) < len(own):
            weights = dict.fromkeys(weights, 0)
            for term, a in own:
                weights[term] += a
        return weights if all(weights.values()) else {t: a for t, a in weights.items() if a}

    def evaluate(self, values: Values) -> Number:
        return self.constant + sum([a * values[term] for term, a in self.entries[: self.length]])

    def span(self) -> Span:
        lows, highs = [], []
        for term, a in self.weights().items():
            low, high = sorted(_times(a, end) for end in term.span())
            lows.append(low)
            highs.append(high)
        least = -math.inf if -math.inf in lows else sum(lows, self.constant)
        return least, math.inf if math.inf in highs else sum(highs, self.constant)

    def is_real(self) -> bool:
        return any(term.is_real() for term in self.weights())

    def linear(self) -> Linear:
        return self

    def __add__(self, other: Operand) -> Linear:
        entries = self.entries if len(self.entries) == self.length else self.entries[: self.length]
        if type(other) is Linear:
            entries += (
                other.weights().items() if other.length > 1 else other.entries[: other.length]
            )
            return Linear(entries, self.constant + other.constant)
        if isinstance(other, Term):
            entries.append((other, 1))
            return Linear(entries, self.constant)
        return Linear(entries, self.constant + exact_number(other))

    __radd__ = __add__

    def scaled(self, factor: Number) -> Linear:
        entries = [(term, a * factor) for term, a in self.weights().items()]
        return Linear(entries, self.constant * factor)


def _times(a: Number | float, b: Number | float) -> Number | float:
    """A product of two ends of spans. No large number may be turned into a float on the way."""
    if not (isinstance(a, float) or isinstance(b, float)):
        return a * b
    if a == 0 or b == 0:
        return 0
    return math.inf if (a > 0) == (b > 0) else -math.inf


def as_term(value: Operand) -> Term:
    return value if isinstance(value, Term) else Linear([], exact_number(value))


class Variable(Term):
    __slots__ = ("key",)
    key: Hashable

    def allows(self, value: Number) -> bool:
        low, high = self.span()
        return low <= value <= high and (self.is_real() or value.denominator == 1)

    def equals(self, value: Number) -> Condition:
        return self == value

    def evaluate(self, values: Values) -> NoReturn:
        raise InputError("a variable of another model was used")


class Integer(Variable):
    __slots__ = ("high", "low")

    def __init__(self, key: Hashable, low: int, high: int) -> None:
        self.key, self.low, self.high = key, low, high

    def span(self) -> Span:
        return self.low, self.high


class Real(Variable):
    __slots__ = ("high", "low")

    def __init__(self, key: Hashable, low: Number | None, high: Number | None) -> None:
        self.key, self.low, self.high = key, low, high

    def span(self) -> Span:
        return (
            -math.inf if self.low is None else self.low,
            math.inf if self.high is None else self.high,
        )

    def is_real(self) -> bool:
        return True


class Product(Term):
    __slots__ = ("left", "right")

    def __init__(self, left: Term, right: Term) -> None:
        self.left, self.right = left, right

    def evaluate(self, values: Values) -> Number:
        return values[self.left] * values[self.right]

    def span(self) -> Span:
        corners = [_times(a, b) for a in self.left.span() for b in self.right.span()]
        return min(corners), max(corners)

    def is_real(self) -> bool:
        return self.right.is_real()


def _product(s: Term, t: Term) -> Term:
    if isinstance(s, Condition) and isinstance(t, Condition):
        return s if s is t else And((s, t))
    if s.is_real():
        s, t = t, s
    if t.is_real() and not isinstance(s, Condition):
        raise InputError("a real can be multiplied only by a number or a bit")
    return Product(s, t)


class Greatest(Term):
    __slots__ = ("parts",)

    def __init__(self, parts: tuple[Term, ...]) -> None:
        self.parts = parts

    def evaluate(self, values: Values) -> Number:
        return max(values[part] for part in self.parts)

    def span(self) -> Span:
        lows, highs = zip(*(part.span() for part in self.parts), strict=True)
        return max(lows), max(highs)

    def is_real(self) -> bool:
        return any(part.is_real() for part in self.parts)


class Condition(Term):
    __slots__ = ()

    def span(self) -> Span:
        return 0, 1

    def __invert__(self) -> Condition:
        return Not(self)

    def __and__(self, other: Condition | bool) -> Condition:
        first = self.parts if type(self) is And else (self,)
        return And((*first, as_condition(other)))

    def __or__(self, other: Condition | bool) -> Condition:
        last = other if isinstance(other, Condition) else as_condition(other)
        return Or((*self.parts, last) if type(self) is Or else (self, last))

    def __xor__(self, other: Condition | bool) -> Condition:
        first = self.parts if type(self) is Odd else (self,)
        return Odd((*first, as_condition(other)))

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__


class Bit(Variable, Condition):
    __slots__ = ("negation",)

    def __init__(self, key: Hashable) -> None:
        self.key, self.negation = key, Not(self)

    span = Condition.span

    def equals(self, value: Number) -> Condition:
        return self if value == 1 else self.negation if value == 0 else Or(())

    def __invert__(self) -> Condition:
        return self.negation


class Not(Condition):
    __slots__ = ("inner",)

    def __init__(self, inner: Condition) -> None:
        self.inner = inner

    def evaluate(self, values: Values) -> int:
        return 0 if values[self.inner] else 1

    def __invert__(self) -> Condition:
        return self.inner


class Connective(Condition):
    __slots__ = ("parts",)

    def __init__(self, parts: tuple[Condition, ...]) -> None:
        self.parts = parts


class And(Connective):
    __slots__ = ()

    def evaluate(self, values: Values) -> int:
        return int(all(map(values.__getitem__, self.parts)))


class Or(Connective):
    __slots__ = ()

    def evaluate(self, values: Values) -> int:
        return int(any(map(values.__getitem__, self.parts)))


class Odd(Connective):
    __slots__ = ()

    def evaluate(self, values: Values) -> Number:
        return sum(map(values.__getitem__, self.parts)) % 2


class Range(Condition):
    """low ≤ Σ weight·term ≤ high, with < if `strict`. None is no bound."""

    __slots__ = ("high", "low", "strict", "weights")

    def __init__(
        self, weights: Weights, low: Number | None, high: Number | None, strict: bool = False
    ) -> None:
        self.weights, self.low, self.high, self.strict = weights, low, high, strict

    def evaluate(self, values: Values) -> int:
        total = sum([a * values[term] for term, a in self.weights.items()])
        if self.low is not None and (total <= self.low if self.strict else total < self.low):
            return 0
        if self.high is not None and (total >= self.high if self.strict else total > self.high):
            return 0
        return 1


def _compared(
    left: Term, right: Operand, at_least: bool, at_most: bool, strict: bool = False
) -> Range:
    if isinstance(left, Variable) and isinstance(right, Variable) and left is not right:
        return Range({left: 1, right: -1}, 0 if at_least else None, 0 if at_most else None, strict)
    difference = left - right
    side = -difference.constant
    return Range(
        difference.weights(), side if at_least else None, side if at_most else None, strict
    )


def as_condition(value: object) -> Condition:
    """Python's own True and False arise where a sum is empty."""
    if isinstance(value, Condition):
        return value
    if isinstance(value, bool | np.bool_):
        return And(()) if value else Or(())
    if isinstance(value, Term):
        raise InputError("a sum is no condition; compare it, as in x + y >= 1")
    raise InputError(f"{quoted(value)} is no condition; one is a bit or a comparison of terms")
