"""Least-error halfspace: does some hyperplane put all but k points on their own side?

Johnson and Preparata (1978); Höffgen, Simon and Van Horn (1995).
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
class LeastErrorHalfspace(Problem):
    """Points have whole coordinates. A solution is the set of the points that are given up, as
    indices into the positives and then the negatives."""

    positives: Any
    negatives: Any
    k: Bound

    def validate(self) -> None:
        super().validate()
        self.positives = [wholes(x, "a point", None) for x in listed(self.positives, "positives")]
        self.negatives = [wholes(x, "a point", None) for x in listed(self.negatives, "negatives")]
        if len({len(x) for x in self.positives + self.negatives}) > 1:
            raise InputError("the points must have one dimension")

    def model(self, m: Builder) -> Form:
        points = self.positives + self.negatives
        wrong, w, b = m.bools(len(points)), m.reals(self.sizes()["d"]), m.reals(["b"])["b"]
        for i, x in enumerate(points):
            label = 1 if i < len(self.positives) else -1
            m.require(wrong[i] | (label * (m.dot(x, w) + b) >= 1))  # any margin scales to 1
        m.minimize(sum(wrong.values()), bound=self.k)
        return wrong

    def sizes(self) -> dict[str, int]:
        points = self.positives + self.negatives
        return {"n": len(points), "d": len(points[0]) if points else 0}

    @classmethod
    def random_case(cls, rng: Random, size: int) -> Self:
        d, top = rng.randint(1, 2), rng.choice([2, 2, 2, 9, 1000, 2**60])
        centre = rng.choice([0, 0, 0, top, top**2])  # far from the origin, b must be large
        points = [[centre + rng.randint(-top, top) for _ in range(d)] for _ in range(size + 1)]
        return cls(points[::2], points[1::2], rng.randint(0, size // 3))
