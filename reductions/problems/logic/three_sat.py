"""3-SAT: SAT with at most three literals in each clause.

Karp (1972).
"""

from reductions.core.problem import problem
from reductions.problems.logic.sat import Sat
from reductions.shapes.annotations import ThreeClauses


@problem
class ThreeSat(Sat):
    name = "3-sat"
    clauses: ThreeClauses
    local = True
