"""Exact numbers as text, as JSON and as Python's own number types. Nothing is evaluated."""

import math
import numbers
import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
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
_HYPHENATED = re.compile(rf"[+-]?{_PLAIN}(?:\s*-\s*{_PLAIN})+", re.ASCII)
_SPACED_PAIR = re.compile(rf"([+-]?{_PLAIN})\s+-\s+({_PLAIN})", re.ASCII)
_RATIO = re.compile(r"[+-]?(\d+)\s*/\s*(\d+)", re.ASCII)
_MONTH, _YEAR = r"(?:[1-9]|1[0-2])", r"(?:19|20)\d\d"
_MONTH_AND_YEAR = re.compile(rf"{_MONTH}/{_YEAR}|{_YEAR}/{_MONTH}")
# What text that is no number most likely is. The first match counts.
_LOOKALIKES = {
    r"(?i)nan": "is a missing value (NaN)",
    r"\d{1,4}([-/.])\d\d?\1\d{1,4}(?:[ T].*)?": "looks like a date, which is not a number",
    r"\d+:\d\d(?::\d\d)?": "looks like a time, which is not a number",
    rf"-?{_PLAIN}\s*[-–—]\s*-?{_PLAIN}": "looks like a range, which is not a number",
    r"[+-]?\d{1,3}(?:[\s'’_,]\d{3})+(?:[.,]\d+)?": "has a thousands separator; leave it out",
}


def _not_a_number(text: str) -> InputError:
    for pattern, cause in _LOOKALIKES.items():
        if re.fullmatch(pattern, text):
            return InputError(f"{quoted(text)} {cause}")
    return InputError(f"{quoted(text)} is not a number such as 3, -0.25, 1/3 or 2*sqrt(5)")


def _tidied(text: str) -> str:
    return text.strip().replace("\N{MINUS SIGN}", "-")


def _is_date_or_range(text: str) -> bool:
    """2020-12-31, 18-25 and 18 - 25 are. The differences 1 - 1e-9 and 1-1/3 are not."""
    if pair := _SPACED_PAIR.fullmatch(text):
        return _parse(pair[1]) < _parse(pair[2])
    return bool(_HYPHENATED.fullmatch(text) and re.search(r"[\d.]-", text))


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
    text = _tidied(text)
    if (plain := _decimal(text)) is not None:
        return plain
    if _is_date_or_range(text):
        raise _not_a_number(text)
    total: Num = ZERO
    position = 0
    while not position or position < len(text):
        term = _TERM.match(text, position)
        if not term or not (term["top"] or term["k"]):
            raise _not_a_number(text)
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
    if isinstance(value, float) and math.isfinite(value):
        return Q(*Decimal(repr(float(value))).as_integer_ratio())
    if isinstance(value, np.timedelta64):  # NumPy counts it as an integer, in some unit
        raise InputError(f"{quoted(value)} is a duration, which is not a number")
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        return Q(int(value.numerator), int(value.denominator))
    if isinstance(value, numbers.Real | Decimal | fmpz) and not isinstance(value, bool):
        return _parse(str(value))
    if getattr(value, "is_number", False):  # SymPy prints a + b·√k in our notation
        return _parse(str(value.expand()))  # type: ignore[attr-defined]
    raise InputError(f"{quoted(value)} is not a number")


def datum(value: object) -> Num:
    """A cell of a table or an entry of a list. Text there is one number, and never a sum.

    A fraction must be in lowest terms, which tells it from 03/04 or a blood pressure of 120/80.

    >>> datum("3/4")
    3/4
    >>> datum("18-25")
    Traceback (most recent call last):
    exact.errors.InputError: '18-25' looks like a range, which is not a number
    """
    if not isinstance(value, str) or "sqrt" in value:  # no date or range has a root
        return number(value)
    text = _tidied(value)
    if (plain := _decimal(text)) is not None:
        return plain
    ratio = _RATIO.fullmatch(text)
    if not ratio:
        raise _not_a_number(text)
    fraction = rational(text)
    if ratio.groups() != (str(abs(fraction.p)), str(fraction.q)) or _MONTH_AND_YEAR.fullmatch(text):
        raise InputError(
            f"{quoted(text)} could be a date or a pair of values; write a decimal, or a fraction "
            "in lowest terms that is no month and year"
        )
    return fraction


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
