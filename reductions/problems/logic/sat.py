"""Satisfiability of a CNF formula, and 3-SAT."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, product
from random import Random
from typing import Any, ClassVar, Self

from exact import limits
from exact.errors import InputError, quoted
from exact.model.constraints import Constraints
from reductions.core.problem import Problem
from reductions.shapes.validation import listed, whole, wholes


@dataclass
class Sat(Problem):
    """Variables are 1 … `variables`. A solution is a list with one signed literal for each."""

    variables: int
    clauses: list[list[int]]
    widest: ClassVar[int] = limits.VARIABLES
    reads_json = True

    def __post_init__(self) -> None:
        self.variables = whole(self.variables, "variables")
        limits.at_most(limits.VARIABLES, self.variables, "the number of variables")
        given = enumerate(listed(self.clauses, "clauses"))
        self.clauses = [wholes(clause, f"clauses[{i}]", None) for i, clause in given]
        for i, clause in enumerate(self.clauses):
            if len(clause) > self.widest:
                raise InputError(f"clauses[{i}] has more than {self.widest} literals")
            for v in clause:
                if not 1 <= abs(v) <= self.variables:
                    raise InputError(f"clauses[{i}]: {quoted(v)} is not ±1 … ±{self.variables}")

    def is_solution(self, solution: Any) -> bool:
        if not isinstance(solution, Collection) or not all(type(v) is int for v in solution):
            return False
        true = set(solution)
        complete = sorted(map(abs, solution)) == list(range(1, self.variables + 1))
        return complete and not any(map(true.isdisjoint, self.clauses))

    def candidates(self) -> Iterable[list[int]]:
        return map(list, product(*((-v, v) for v in range(1, self.variables + 1))))

    def constraints(self) -> Constraints:
        return Constraints(self.variables, list(self.clauses))

    def decode(self, true: Collection[int]) -> list[int]:
        return [v if v in true else -v for v in range(1, self.variables + 1)]

    def solution_to_json(self, solution: Any) -> Any:
        return list(solution)

    def solution_from_json(self, data: Any) -> list[int]:
        return wholes(data, "the witness", None)

    def sizes(self) -> dict[str, int]:
        """`excess` counts the literals past the third in each clause."""
        excess = sum(max(len(clause) - 3, 0) for clause in self.clauses)
        return {"n": self.variables, "m": len(self.clauses), "excess": excess}

    @classmethod
    def small_cases(cls, size: int) -> Iterator[Self]:
        """The numbers of variables and of distinct clauses add up to `size`."""
        for n in range(1, size + 1):
            every = [
                [s * v for v, s in enumerate(signs, 1) if s]
                for signs in product((0, 1, -1), repeat=n)
            ]
            clauses = [clause for clause in every if 0 < len(clause) <= cls.widest]
            yield from (cls(n, list(chosen)) for chosen in combinations(clauses, size - n))

    @classmethod
    def random_case(cls, rng: Random, size: int) -> Self:
        """Literals may repeat or clash within a clause, as they do in published files."""
        widths = [min(width, cls.widest) for width in (1, 2, 2, 3, 3, 3, 4, 6)]
        clauses = [
            [rng.choice([1, -1]) * rng.randint(1, size) for _ in range(rng.choice(widths))]
            for _ in range(rng.randint(1, 4 * size))
        ]
        return cls(size, clauses)

    def simpler(self) -> Iterator[Self]:
        for i in range(len(self.clauses)):
            yield replace(self, clauses=self.clauses[:i] + self.clauses[i + 1 :])
        for gone in range(1, self.variables + 1) if self.variables > 1 else ():
            kept = [[v for v in clause if abs(v) != gone] for clause in self.clauses]
            shifted = [[v - (v > gone) + (v < -gone) for v in clause] for clause in kept if clause]
            yield type(self)(self.variables - 1, shifted)
        for i, clause in enumerate(self.clauses):
            for part in combinations(clause, len(clause) - 1) if len(clause) > 1 else ():
                yield replace(self, clauses=[*self.clauses[:i], list(part), *self.clauses[i + 1 :]])


@dataclass
class ThreeSat(Sat):
    """At most three literals in each clause."""

    name = "3-sat"
    widest = 3
