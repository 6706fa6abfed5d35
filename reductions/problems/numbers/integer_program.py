"""0/1 integer programming: can low ≤ Σ aᵢ·xᵢ ≤ high hold for every row?

Karp (1972).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import Natural, Rows


@problem
class IntegerProgram(Problem):
    """A row is (a, low, high): a is a list or {index: aᵢ}, and a bound may be None.

    A solution is the set of indices with xᵢ = 1.
    """

    variables: Natural
    rows: Rows

    def model(self, m: Builder) -> Form:
        x = m.bools(self.variables)
        for a, low, high in self.rows:
            m.require(m.between(low, m.dot(a.values(), [x[j] for j in a]), high))
        return x
