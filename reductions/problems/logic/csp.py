"""CSP: can the variables take values such that each use of a relation gets one of its rows?

Montanari (1974).
"""

from random import Random
from typing import Any, Self

from exact.errors import InputError, at
from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Natural
from reductions.shapes.validation import indices, listed


@problem
class Csp(Problem):
    """Variables and values count from 0. A relation is a list of rows, and a use is
    [the relation's position, its variables]. A solution is the list of the values."""

    variables: Natural
    domain: Natural
    relations: Any
    uses: Any

    def validate(self) -> None:
        super().validate()
        self.relations = [
            [
                indices(row, f"relations[{i}]", self.domain)
                for row in listed(rows, f"relations[{i}]")
            ]
            for i, rows in enumerate(listed(self.relations, "relations"))
        ]
        given, self.uses = listed(self.uses, "uses"), []
        for j, use in enumerate(given):
            with at(f"uses[{j}]"):
                if len(use := listed(use, "a use")) != 2:
                    raise InputError("a use is [a relation's position, its variables]")
                (i,) = indices(use[:1], "the relation", len(self.relations))
                self.uses.append([i, indices(use[1], "the variables", self.variables)])
                if any(len(row) != len(self.uses[-1][1]) for row in self.relations[i]):
                    raise InputError("it needs one variable for each column of its relation")

    def model(self, m: Builder) -> Form:
        x = m.ints(self.variables, 0, self.domain - 1)
        for i, scope in self.uses:
            m.require(m.allowed([x[v] for v in scope], self.relations[i]))
        return list(x.values())

    def sizes(self) -> dict[str, int]:
        return {"n": self.variables, "m": len(self.uses)}

    @classmethod
    def random_case(cls, rng: Random, size: int) -> Self:
        d = rng.choice([2, 3, rng.randint(1, 10 if size < 4 else 3)])
        widths = [rng.randint(1, 3 if d < 4 else 2) for _ in range(2)]
        relations = [
            [rng.choices(range(d), k=w) for _ in range(rng.randint(1, d**w))] for w in widths
        ]
        kinds = rng.choices(range(2), k=rng.randint(1, 2 * size))
        return cls(size, d, relations, [[i, rng.choices(range(size), k=widths[i])] for i in kinds])
