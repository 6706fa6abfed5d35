"""3-Dimensional Matching: do n of the triples differ from each other in every coordinate?

Karp (1972).
"""

from random import Random
from typing import Any, Self

from exact import limits
from exact.errors import InputError
from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Natural
from reductions.shapes.set_systems import holders
from reductions.shapes.validation import indices, listed


@problem
class ThreeDimensionalMatching(Problem):
    """Each coordinate is from 0 to n − 1. A solution is a set of indices into `points`."""

    name = "3-dimensional-matching"
    n: Natural
    points: Any

    def validate(self) -> None:
        super().validate()
        self.points = [indices(each, "a point", self.n) for each in listed(self.points, "points")]
        if any(len(each) != 3 for each in self.points):
            raise InputError("each point has three coordinates")

    def model(self, m: Builder) -> Form:
        limits.at_most(limits.VARIABLES, self.n, "n")
        chosen = m.bools(len(self.points))
        for axis in range(3):
            for own in holders(range(self.n), ([point[axis]] for point in self.points)):
                m.require(sum(chosen[i] for i in own) == 1)
        return chosen

    def sizes(self) -> dict[str, int]:
        return {"n": self.n, "m": len(self.points)}

    @classmethod
    def random_case(cls, rng: Random, size: int) -> Self:
        n = rng.randint(1, (size + 1) // 2)
        points = [rng.choices(range(n), k=3) for _ in range(rng.randint(0, n * n + 2))]
        if n == 2 and rng.random() < 0.5:  # copies of a point, enough to carry in a small base
            points = points[:2] + points[:1] * rng.randint(2, 16)
        return cls(n, points)
