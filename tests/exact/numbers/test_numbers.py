from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from exact.numbers.field import Q, floor, sign, sqrt, to_float
from exact.numbers.notation import number, written
from reductions import InputError

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)
parts = st.fractions(-50, 50, max_denominator=20)


@seeded
@given(parts, parts, parts, parts, st.sampled_from([2, 8, 15]))
def test_arithmetic_agrees_with_sympy(a, b, c, d, k):
    u, v = (sympy.Rational(p) + sympy.Rational(q) * sympy.sqrt(k) for p, q in ((a, b), (c, d)))
    x, y = number(u), number(v)
    assert x * y - x + y == number(u * v - u + v)
    assert (sign(x - y), floor(x)) == (sympy.sign(u - v), sympy.floor(u))
    assert not y or x / y * y == x
    assert number(written(x)) == x


def test_a_root_that_nearly_cancels_keeps_its_sign_and_size():
    tiny = sqrt(2) - 1
    for _ in range(8):
        tiny *= tiny
    assert to_float(tiny) == pytest.approx((2**0.5 - 1) ** 256, rel=1e-12)
    assert (floor(tiny), floor(-tiny)) == (0, -1)


@pytest.mark.parametrize(
    "value", ["0.1", 0.1, "1e-1", " 1/10 ", "+.10", Fraction(1, 10), np.float64(0.1), "1 - 9/10"]
)
def test_a_tenth_is_exact(value):
    assert number(value) == Q(1, 10)


@pytest.mark.parametrize(
    "value",
    [
        "",
        "-",
        "nan",
        float("inf"),
        "1/0",
        "1,5",
        "2 3",
        "sqrt(-1)",
        "sqrt(2)+sqrt(3)",
        "1e999999999",
        "__import__('os')",
        "0x10",
        "1_0",
        "٣",
        True,
        None,
        [1],
    ],
)
def test_other_things_are_refused(value):
    with pytest.raises(InputError):
        number(value)


def test_one_radical_may_be_spelt_in_two_ways():
    assert sqrt(2 * 211**2) - 211 * sqrt(2) == 0
