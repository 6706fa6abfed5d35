"""A cell, or an entry of a list, is one number. It is never worked out as a sum."""

import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from reductions import InputError, load
from reductions.problems import Partition, Serm

LOOKALIKES = [
    ("2020-12-31", "date"),
    ("31.12.2020", "date"),
    ("1/2/2020", "date"),
    ("2020-12-31 10:30", "date"),
    ("12/2021", "date"),
    ("7/2020", "date"),
    ("03/04", "date"),
    ("120/80", "pair of values"),
    ("10:30", "time"),
    ("18-25", "range"),
    ("18 - 25", "range"),
    ("18–25", "range"),
    ("0.5-1.5", "range"),
    ("1e5-2", "range"),
    ("1+2", "not a number"),
    ("12'500", "thousands separator"),
    ("12 500", "thousands separator"),
    ("1_000", "thousands separator"),
]


def read(name, text, **options):
    Path(name).write_text(text)
    return load(name, **options)


@pytest.mark.parametrize(("cell", "cause"), LOOKALIKES)
@pytest.mark.parametrize("more_rows", [0, 300])
def test_a_lookalike_is_refused_with_its_place_and_cause(cell, cause, more_rows):
    text = f"a,b,ok\n1,2,no\n3,{cell},yes\n" + "1,2,no\n" * more_rows
    for options in ({}, {"reward": "b"}):
        with pytest.raises(InputError, match=rf"row 3, column 2 \('b'\).*{cause}"):
            read("t.csv", text, label="ok", **options)


@pytest.mark.parametrize(("cell", "cause"), LOOKALIKES)
def test_arrays_of_text_are_read_alike(cell, cause):
    with pytest.raises(InputError, match=f"row 2, column 1.*{cause}"):
        Serm.from_arrays(np.array([["1"], [cell]]), [0, 1])
    with pytest.raises(InputError, match=f"reward 2.*{cause}"):
        Serm.from_arrays([[1], [2]], [0, 1], ["1", cell])


def test_fractions_and_roots_are_numbers():
    points = read("t.csv", "a,y\n3/4,0\n-1/3,0\n1e-2,0\n1 + sqrt(4),1\n", label="y").points
    assert [x for (x,), _, _ in points] == [Fraction(3, 4), Fraction(-1, 3), Fraction(1, 100), 3]


def test_labels_and_names_that_look_like_sums_are_words():
    text = "x,2020-21,age\n1,5,18-25\n2,6,26-33\n"  # both ranges would come to −7
    problem = read("t.csv", text, label="age", reward="2020-21")
    assert problem.points == [((1,), -1, 5), ((2,), 1, 6)]


def with_x(x):
    document = {"format": 1, "problem": "serm", "points": [{"x": [x], "y": 1, "r": x}]}
    return read("s.json", json.dumps(document))


@pytest.mark.parametrize(
    ("text", "value"),
    [("1/2 - 3*sqrt(4)", "-11/2"), ("1 - 1e-3", "0.999"), ("1-1/3", "2/3"), ("2/4 + 1", "3/2")],
)
def test_json_keeps_its_sums(text, value):
    assert with_x(text).points == [((Fraction(value),), 1, Fraction(value))]


@pytest.mark.parametrize("text", ["2020-12-31", "2020-12", "18-25", "18 - 25", "1e5-2", "1/2/2020"])
def test_json_has_no_dates_or_ranges(text):
    with pytest.raises(InputError, match=r"points\[0\].x\[0\].*looks like"):
        with_x(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3\n12'500\n", 'line 2: "12\'500" has a thousands separator'),
        ("3 12’500", "thousands separator"),
        ("3 12\u202f500", "thousands separator"),
        ("3 1 000", "thousands separator"),
        ("900\n12 500\n7 250\n", "line 2: '12 500' is ambiguous"),
        ("12 500; 7 250", "ambiguous"),
        ("3 1_000", "thousands separator"),
        ("3 25-18", "range"),
        ("3 2020-12-31", "date"),
        ("3 10/5", "date"),
        ("3 1+2", "not a number"),
    ],
)
def test_lists_refuse_grouped_digits_and_sums(text, cause):
    with pytest.raises(InputError, match=cause):
        read("list.txt", text, problem="partition")


@pytest.mark.parametrize(
    "text", ["12 500 7 250", "['12', '500', '7', '250']", "12\t500\n7\t250", "12 500 7\n250"]
)
def test_lists_that_are_clear(text):
    assert read("list.txt", text, problem="partition") == Partition([12, 500, 7, 250])
