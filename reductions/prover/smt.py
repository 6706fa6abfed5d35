"""Ask Z3 about SymPy's formulas. Its answers are trusted: they come with no certificate."""

import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce
from typing import Any, TypeAlias

import sympy
import z3

Expr: TypeAlias = Any  # SymPy has no types
Formula: TypeAlias = Any
STEPS = 5_000_000  # Z3's own count of work, so that a verdict does not depend on the clock


class NoProof(BaseException):
    """The attempt ends here. A user's `except Exception` must not guess past it."""


def _fold(function: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    return lambda *parts: reduce(function, parts)


def _real(x: Any) -> Any:
    return z3.ToReal(x) if z3.is_int(x) else x


def _floor(x: Any) -> Any:
    return x if z3.is_int(x) else z3.ToInt(x)


_OPERATIONS: dict[type, Callable[..., Any]] = {
    sympy.Add: _fold(operator.add),
    sympy.Mul: _fold(operator.mul),
    sympy.Abs: z3.Abs,
    sympy.floor: _floor,
    sympy.Max: _fold(lambda a, b: z3.If(a >= b, a, b)),
    sympy.Min: _fold(lambda a, b: z3.If(a <= b, a, b)),
    sympy.Eq: operator.eq,
    sympy.Ne: operator.ne,
    sympy.Le: operator.le,
    sympy.Lt: operator.lt,
    sympy.Ge: operator.ge,
    sympy.Gt: operator.gt,
    sympy.And: z3.And,
    sympy.Or: z3.Or,
    sympy.Not: z3.Not,
    sympy.Implies: z3.Implies,
    sympy.Xor: _fold(z3.Xor),
    sympy.ITE: z3.If,
}


class Translator:
    """Without `whole`, integers are read as reals. That proves less, but is quick on products."""

    def __init__(self, whole: bool) -> None:
        self.whole = whole
        self._known: dict[Expr, Any] = {}

    def __call__(self, expr: Expr) -> Any:
        if expr not in self._known:
            self._known[expr] = self._translated(expr)
        return self._known[expr]

    def _translated(self, expr: Expr) -> Any:
        if expr is sympy.true or expr is sympy.false:
            return z3.BoolVal(bool(expr))
        if expr.is_Symbol:
            sort = z3.Int if self.whole and expr.is_integer else z3.Real
            return sort(f"{expr.name}!{len(self._known)}")
        if expr.is_Rational:
            return z3.IntVal(expr.p) if self.whole and expr.q == 1 else z3.Q(expr.p, expr.q)
        if expr.is_Pow and expr.exp.is_Integer and abs(expr.exp) <= 16:
            power = reduce(operator.mul, [self(expr.base)] * abs(int(expr.exp)))
            return power if expr.exp > 0 else 1 / _real(power)
        if expr.is_Piecewise and expr.args[-1].cond is sympy.true:
            value = self(expr.args[-1].expr)
            for case in reversed(expr.args[:-1]):
                value = z3.If(self(case.cond), self(case.expr), value)
            return value
        if expr.func not in _OPERATIONS:
            raise NoProof(f"{expr} is not arithmetic that can be proved")
        return _OPERATIONS[expr.func](*map(self, expr.args))


def solved(formulas: Iterable[Any], steps: int = STEPS) -> tuple[str, Any]:
    """sat, unsat or unknown, for Z3's own formulas; and the model for sat."""
    solver = z3.Solver()
    solver.set("rlimit", steps)
    solver.set("ctrl_c", False)
    solver.add(list(formulas))
    status = str(solver.check())
    return status, solver.model() if status == "sat" else None


def value_in(model: Any, term: Any) -> int | Fraction:
    value = model.eval(term, model_completion=True)
    return int(value.as_long()) if z3.is_int_value(value) else Fraction(value.as_fraction())
