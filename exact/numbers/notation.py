"""Exact numbers as text, as JSON and as Python's own number types. Nothing is evaluated."""

import math
import numbers
import re
from decimal import Decimal
from fractions import Fraction

from flint import fmpz

from exact import limits
from exact.errors import InputError, quoted
from exact.numbers.field import ONE, ZERO, Num, Q, Surd, sqrt

_DECIMAL = re.compile(r"([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?", re.ASCII)
_FRACTION = re.compile(r"-?\d{1,600}/[1-9]\d{0,600}", re.ASCII)
_PLAIN = r"(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?"
_TERM = re.compile(
    rf"(?P<sign>[+-]|^)\s*"
    rf"(?:(?P<top>{_PLAIN})(?:\s*/\s*(?P<bottom>{_PLAIN}))?|(?=sqrt))"
    rf"(?:(?(top)\s*\*\s*)sqrt\(\s*(?P<k>\d+)\s*\)(?:\s*/\s*(?P<divisor>{_PLAIN}))?)?\s*",
    re.ASCII,
)


def _decimal(text: str) -> Q | None:
    match = _DECIMAL.fullmatch(text)
    if not match:
        return None
    minus, whole, fraction, power = match.groups("")
    limits.at_most(limits.DIGITS, len(text), "the number of digits")
    shift = -len(fraction)
    if power:
        stated = int(fmpz(power.removeprefix("+")))
        limits.at_most(limits.EXPONENT, abs(stated), "the exponent")
        shift += stated
    digits = fmpz(whole + fraction)
    value = Q(digits * fmpz(10) ** shift) if shift >= 0 else Q(digits, fmpz(10) ** -shift)
    return -value if minus == "-" else value


def _parse(text: str) -> Num:
    if _FRACTION.fullmatch(text):  # how we write nearly every number ourselves
        return Q(*map(int, text.split("/")))
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    if (plain := _decimal(text)) is not None:
        return plain
    total: Num = ZERO
    position = 0
    while not position or position < len(text):
        term = _TERM.match(text, position)
        if not term or not (term["top"] or term["k"]):
            raise InputError(f"{quoted(text)} is not a number such as 3, -0.25, 1/3 or 2*sqrt(5)")
        top, bottom, k, divisor = (
            ONE if part is None else _decimal(part) or ZERO
            for part in term.group("top", "bottom", "k", "divisor")
        )
        if not bottom * divisor:
            raise InputError(f"{quoted(text)} divides by zero")
        total += sqrt(k) * (top if term["sign"] != "-" else -top) / (bottom * divisor)
        position = term.end()
    return total


def number(value: object) -> Num:
    """Read any number exactly. A float stands for its shortest decimal, so 0.1 is 1/10.

    >>> number(0.1), number("1/2 - 3*sqrt(8)"), number(Fraction(2, 6))
    (1/10, 1/2-6*sqrt(2), 1/3)
    """
    if isinstance(value, str):
        return _parse(value)
    if isinstance(value, Q | Surd):
        return value
    if type(value) is int:
        return Q(value)
    if type(value) is float and math.isfinite(value):
        return Q(*Decimal(repr(value)).as_integer_ratio())
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        return Q(int(value.numerator), int(value.denominator))
    if isinstance(value, numbers.Real | Decimal | fmpz) and not isinstance(value, bool):
        return _parse(str(value))
    if getattr(value, "is_number", False):  # SymPy prints a + b·√k in our notation
        return _parse(str(value.expand()))  # type: ignore[attr-defined]
    raise InputError(f"{quoted(value)} is not a number")


def rational(value: object) -> Q:
    x = number(value)
    if isinstance(x, Surd):
        raise InputError(f"{quoted(value)} must be rational")
    return x


def integer(value: object, least: int | None = None) -> int:
    if type(value) is not int:
        x = number(value)
        if isinstance(x, Surd) or x.q != 1:
            raise InputError(f"{quoted(value)} is not a whole number")
        value = int(x.p)
    if least is not None and value < least:
        raise InputError(f"{quoted(value)} must be at least {least}")
    return value


def written(x: Num | int) -> int | str:
    """The JSON form: an integer where Python's `json` can read it back, else a string."""
    x = Q(x) if isinstance(x, int) else x
    if isinstance(x, Q) and x.q == 1 and x.p.bit_length() < 14_000:
        return int(x.p)
    return str(x)


def native(x: Num) -> int | Fraction | Surd:
    """The number in Python's own types, where they can hold it."""
    if isinstance(x, Surd):
        return x
    return int(x.p) if x.q == 1 else Fraction(int(x.p), int(x.q))
