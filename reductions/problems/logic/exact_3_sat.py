"""Exact 3-SAT: SAT, where each clause has three different variables.

Karp (1972); this form is in Garey and Johnson (1979).
"""

from exact.errors import InputError
from reductions.core.problem import problem
from reductions.problems.logic.sat import Sat
from reductions.shapes.annotations import ExactlyThree


@problem
class Exact3Sat(Sat):
    name = "exact-3-sat"
    clauses: ExactlyThree
    local = True

    def validate(self) -> None:
        super().validate()
        for i, clause in enumerate(self.clauses):
            if len(set(map(abs, clause))) < 3:
                raise InputError(f"clauses[{i}] repeats a variable")
