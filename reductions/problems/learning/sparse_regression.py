"""Sparse Regression: does Ax = b have a real solution with at most k entries that are not 0?

Natarajan (1995).
"""

from random import Random
from typing import Any, Self

from exact.errors import InputError
from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Bound
from reductions.shapes.validation import listed, wholes


@problem
class SparseRegression(Problem):
    """`columns` are those of A, in whole numbers. A solution is a set of columns that spans b."""

    columns: Any
    b: Any
    k: Bound

    def validate(self) -> None:
        super().validate()
        self.b = wholes(self.b, "b", None)
        self.columns = [wholes(each, "a column", None) for each in listed(self.columns, "columns")]
        if any(len(each) != len(self.b) for each in self.columns):
            raise InputError("each column must be as long as b")

    def model(self, m: Builder) -> Form:
        used, x = m.bools(len(self.columns)), m.reals(len(self.columns))
        for j, bit in used.items():
            m.require(bit | (x[j] == 0))
        for i, wanted in enumerate(self.b):
            m.require(m.dot([column[i] for column in self.columns], x) == wanted)
        m.minimize(sum(used.values()), bound=self.k)
        return used

    def sizes(self) -> dict[str, int]:
        return {"n": len(self.columns), "m": len(self.b)}

    @classmethod
    def random_case(cls, rng: Random, size: int) -> Self:
        b, *columns = ([rng.randint(-1, 2) for _ in range(size // 2 + 1)] for _ in range(size + 1))
        scale = rng.choice([3, 2**8, 2**32, 2**60]) if rng.random() < 0.2 else 1
        if scale > 1:  # a nudge then leaves a near miss
            columns = [[scale * a + (rng.random() < 0.1) for a in column] for column in columns]
        return cls(columns, b, rng.randint(0, size))
