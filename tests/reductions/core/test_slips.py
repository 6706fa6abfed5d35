"""Slips in a model are refused with their line, and what only looks like one is not."""

from pathlib import Path

import pytest

from reductions import InputError, load, solve

MODEL = '''
from reductions import problem

@problem
class Mine:
    n: int
    k: int

    def model(self, b):
        """A string
that cannot be dedented."""
        x = b.ints(self.n, 0, 1)
        {line}
        b.maximize(sum(x.values()), bound=self.k)
        return x
'''


def solved(line):
    Path("mine.py").write_text(MODEL.format(line=line))
    Path("mine.json").write_text('{"format": 1, "problem": "mine", "n": 3}')
    return solve(load("mine.json", using="mine.py"))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("b.all_different(x)", "give it to b.require"),
        ("x[0] + x[1] <= 1", "give it to b.require"),
        ("(x[0] == 1) | (x[1] == 1)", "give it to b.require"),
        ("[b.implies(x[i] == 1, x[0] == 0) for i in x]", "give it to b.require"),
        ("b.require(sum(x) <= 3)", "adds up keys"),
    ],
)
def test_a_slip_is_refused(line, words):
    with pytest.raises(InputError, match=f"mine.py, line 13: .*{words}"):
        solved(line)


@pytest.mark.parametrize(
    ("line", "optimum"),
    [
        ("[b.require(x[i] == 0) for i in (0, 1)]", 1),
        ("b.require(sum(x.values()) < sum(x.keys()))", 2),
        ("y = b.bools(2); y = [*y.values()]; b.require(sum(y) == x[0] + 2)", 2),
    ],
)
def test_right_models_pass(line, optimum):
    assert solved(line).optimum == optimum
