"""QUBO: can Σ weight·x_u·x_v be at most the bound, with each x either 0 or 1?"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import RationalBound, Terms


@problem
class Qubo(Problem):
    """`terms` is {(u, v): weight}, and (v, v) is linear. A solution is the set of the ones."""

    terms: Terms
    bound: RationalBound
    local = True

    def model(self, m: Builder) -> Form:
        x = m.bools(v for pair in self.terms for v in pair)
        products = [x[u] * x[v] for u, v in self.terms]
        m.minimize(m.dot(self.terms.values(), products), bound=self.bound)
        return x
