"""Not-all-equal 3-SAT: can every clause have a true literal and a false one?

Schaefer (1978).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Natural, ThreeClauses


@problem
class Nae3Sat(Problem):
    name = "nae-3-sat"
    variables: Natural
    clauses: ThreeClauses
    local = True

    def model(self, m: Builder) -> Form:
        x = m.literals(self.variables)
        for clause in self.clauses:
            m.require(m.any(x.literal(v) for v in clause) & m.any(x.literal(-v) for v in clause))
        return x
