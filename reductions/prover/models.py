"""The `m` of a model whose numbers are symbols. It collects what a solution must satisfy."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NoReturn

import sympy

from exact.model.builder import paired
from reductions.prover.smt import Expr, Formula
from reductions.prover.symbols import Context, Truth, as_formula, lifted


def bit(context: Context, expr: Expr) -> Truth:
    return Truth(context, sympy.Eq(expr, 1), expr)


def _members(values: Any) -> Iterable[Any]:
    members: Iterable[Any] = values.values() if isinstance(values, Mapping) else values
    return members


class SymbolicBuilder:
    """Only bits are supported. `next_bit` gives the value of each in turn."""

    def __init__(self, context: Context, next_bit: Callable[..., Expr]) -> None:
        self.context, self.next_bit = context, next_bit
        self.requirements: list[Formula] = []

    def __getattr__(self, name: str) -> NoReturn:
        self.context.give_up(f"the model uses m.{name}")

    def bools(self, keys: Any) -> Any:
        listed = range(keys) if type(keys) is int else keys
        return {key: bit(self.context, self.next_bit()) for key in dict.fromkeys(listed)}

    def require(self, condition: object) -> None:
        self.requirements.append(as_formula(self.context, condition))

    def minimize(self, term: object, bound: object = None) -> None:
        self.require(self.between(None, term, self._given(bound)))

    def maximize(self, term: object, bound: object = None) -> None:
        self.require(self.between(self._given(bound), term, None))

    def _given(self, bound: object) -> object:
        if bound is None:
            self.context.give_up("an instance has no bound")
        return bound

    def dot(self, weights: Any, terms: Any) -> Any:
        return sum(a * x for a, x in zip(paired(weights, terms), _members(terms), strict=True))

    def between(self, low: object, term: object, high: object) -> Truth:
        value = lifted(self.context, term)
        return self.all([low is None or value >= low, high is None or value <= high])

    def all(self, conditions: Any) -> Truth:
        return Truth(
            self.context, sympy.And(*(as_formula(self.context, c) for c in _members(conditions)))
        )

    def any(self, conditions: Any) -> Truth:
        return Truth(
            self.context, sympy.Or(*(as_formula(self.context, c) for c in _members(conditions)))
        )

    def implies(self, premise: object, conclusion: object) -> Truth:
        parts = (as_formula(self.context, each) for each in (premise, conclusion))
        return Truth(self.context, sympy.Implies(*parts))
