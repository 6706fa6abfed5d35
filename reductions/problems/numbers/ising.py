"""Ising: can Σ weight·s_u·s_v be at most the bound, with each spin s either 1 or −1?

Barahona (1982).
"""

from exact.model.builder import Builder
from exact.model.solutions import Form
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import RationalBound, SpinTerms


@problem
class Ising(Problem):
    """`terms` is {(u, v): weight}, and (v, v) is a field on s_v. A solution is the spins at 1."""

    terms: SpinTerms
    bound: RationalBound
    local = True

    def model(self, m: Builder) -> Form:
        up = m.bools(v for pair in self.terms for v in pair)
        products = [2 * up[u] - 1 if u == v else 1 - 2 * (up[u] ^ up[v]) for u, v in self.terms]
        m.minimize(m.dot(self.terms.values(), products), bound=self.bound)
        return up
