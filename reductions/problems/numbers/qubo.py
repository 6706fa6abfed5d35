"""QUBO: can Σ weight·x_u·x_v be at most the bound, with each x either 0 or 1?"""

from collections import defaultdict
from fractions import Fraction
from typing import Any, Self

from exact.errors import InputError, quoted
from exact.model.builder import Builder
from exact.model.solutions import Form
from exact.model.terms import Number, exact_number
from reductions.core.problem import Problem, problem
from reductions.shapes.annotations import RationalBound, Terms
from reductions.shapes.numbers import read_number

_Terms = dict[tuple[Any, Any], Number]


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

    @classmethod
    def from_dimod(cls, bqm: Any, energy: object = None) -> tuple[Self, Number]:
        """Whether dimod's model reaches this energy, and the offset from our value to the energy.

        A float stands for its exact binary value, as it does in dimod. A spin of 1 is a bit of 1.
        """
        import dimod

        if not isinstance(bqm, dimod.BinaryQuadraticModel):
            raise InputError(f"{quoted(bqm)} is not a dimod.BinaryQuadraticModel")
        terms = {(v, v): _exactly(weight) for v, weight in bqm.linear.items()}
        terms |= {pair: _exactly(weight) for pair, weight in bqm.quadratic.items()}
        offset = _exactly(bqm.offset)
        if bqm.vartype is dimod.SPIN:
            terms, offset = _substituted(terms, offset, 2, -1)
        return cls(terms, None if energy is None else _exactly(energy) - offset), offset

    def to_dimod(self, vartype: Any = "BINARY", offset: object = 0) -> Any:
        """A model whose energy is our value plus `offset`. dimod has no place for the bound.

        It holds doubles if they are exact, and else fractions.
        """
        import dimod

        terms: _Terms = defaultdict(int)
        for (u, v), weight in self.terms.items():
            terms[(v, u) if (v, u) in terms else (u, v)] += weight
        constant = _exactly(offset)
        if getattr(vartype, "name", vartype) not in ("BINARY", "SPIN"):
            raise InputError(f"the vartype {quoted(vartype)} is not BINARY or SPIN")
        if dimod.as_vartype(vartype) is dimod.SPIN:
            terms, constant = _substituted(terms, constant, Fraction(1, 2), Fraction(1, 2))
        in_doubles = all(map(_is_double, [constant, *terms.values()]))
        bqm = dimod.BinaryQuadraticModel(vartype, dtype=float if in_doubles else object)
        number = float if in_doubles else Fraction
        for (u, v), weight in terms.items():
            if u == v:
                bqm.set_linear(u, number(weight))
            else:
                bqm.set_quadratic(u, v, number(weight))
        bqm.offset = number(constant)
        return bqm


def _exactly(x: Any) -> Number:
    try:
        return exact_number(Fraction(*x.as_integer_ratio()))
    except (AttributeError, OverflowError, ValueError):  # text, or no finite number
        return read_number(x)


def _is_double(x: Number) -> bool:
    return -(2**1023) < x < 2**1023 and float(x) == x


def _substituted(terms: _Terms, constant: Number, a: Number, b: Number) -> tuple[_Terms, Number]:
    """With a·y + b for each variable. dimod's own change of type would round."""
    changed: _Terms = defaultdict(int)
    for (u, v), weight in terms.items():
        if u == v:
            changed[u, u] += weight * a
            constant += weight * b
        else:
            changed[u, v] += weight * a * a
            changed[u, u] += weight * a * b
            changed[v, v] += weight * a * b
            constant += weight * b * b
    return dict(changed), constant
