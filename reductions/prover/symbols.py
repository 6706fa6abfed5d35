"""Numbers that stand for all numbers. Code runs on them, and forks at each comparison."""

from __future__ import annotations

import operator
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NoReturn, TypeVar

import sympy

from exact.numbers.field import Q
from reductions.prover.smt import Expr, Formula, NoProof, Translator, solved

T = TypeVar("T")
_PATHS = 300
_BRANCH_STEPS = 200_000


@dataclass(eq=False)
class Index:
    """The positions of a list of any length. A symbol that belongs to it is the i-th of many."""

    count: Expr


class Context:
    """The symbols of one run, what defines them, and the comparisons on the present path."""

    def __init__(self) -> None:
        self.index_of: dict[Expr, Index] = {}
        self.definitions: dict[Expr, list[Formula]] = {}
        self.path: list[Formula] = []
        self.modelling = False  # inside a model, ~ negates a condition
        self.given_up: str | None = None
        self.whole, self.real = Translator(True), Translator(False)
        self._named: dict[object, Expr] = {}
        self._settled: dict[tuple[Formula, ...], bool | None] = {}
        self._script: tuple[Iterator[bool], list[bool], list[list[bool]]] | None = None

    def give_up(self, why: str) -> NoReturn:
        """This is remembered, in case the code under test catches everything."""
        self.given_up = self.given_up or why
        raise NoProof(why)

    def symbol(self, name: str, whole: bool, index: Index | None = None) -> Expr:
        symbol = sympy.Dummy(name, **{"integer" if whole else "real": True})
        self.definitions[symbol] = []
        if index is not None:
            self.index_of[symbol] = index
        return symbol

    def named(
        self, key: object, name: str, whole: bool, define: Callable[[Expr], list[Formula]]
    ) -> Expr:
        """The one symbol for this key, such as a root or a greatest member."""
        if key not in self._named:
            self._named[key] = symbol = self.symbol(name, whole)
            self.definitions[symbol] = define(symbol)
        return self._named[key]

    def indices(self, formula: Formula) -> set[Index]:
        return {self.index_of[s] for s in formula.free_symbols if s in self.index_of}

    def total(self, index: Index, expr: Expr) -> Expr:
        """Σᵢ expr, with one symbol for the sum of each product of the i-th symbols."""
        own = [s for s in sympy.sympify(expr).free_symbols if s in self.index_of]
        if any(self.index_of[s] is not index for s in own):
            self.give_up("a sum runs over two lists")
        result = sympy.Integer(0)
        for term in sympy.Add.make_args(sympy.expand(expr)):
            factor, varying = (
                term.as_independent(*own, as_Add=False) if own else (term, sympy.Integer(1))
            )
            if varying == 1:
                result += factor * index.count
            else:  # a sum of integers is an integer
                result += factor * self.named(
                    ("Σ", varying), f"Σ({varying})", bool(varying.is_integer), lambda _: []
                )
        return result

    def summands(self) -> list[Expr]:
        return [key[1] for key in self._named if isinstance(key, tuple) and key[0] == "Σ"]

    def premises(self, conclusion: Formula, facts: Iterable[Formula]) -> list[Formula]:
        """The facts, the path, and the definitions of the symbols in them, for one i of each list.

        What holds for each i says nothing where the list is empty.
        """
        inside, seen = self.indices(conclusion), set[Expr]()
        known = [*facts, *self.path, *(index.count >= 1 for index in inside)]
        waiting = [conclusion, *known]
        for formula in waiting:
            counts = (index.count.free_symbols for index in self.indices(formula))
            symbols = formula.free_symbols.union(*counts) - seen
            seen |= symbols
            for symbol in sorted(symbols, key=lambda s: s.dummy_index):
                waiting += self.definitions[symbol]
        return [
            sympy.Or(formula, *(index.count <= 0 for index in self.indices(formula) - inside))
            for formula in waiting[1:]
        ]

    def follows(self, conclusion: Formula, facts: Iterable[Formula] = (), **effort: int) -> bool:
        conclusion = sympy.sympify(conclusion)
        if conclusion is sympy.true:
            return True
        doubt = [*self.premises(conclusion, facts), sympy.Not(conclusion)]
        return any(
            solved(map(read, doubt), **effort)[0] == "unsat" for read in (self.real, self.whole)
        )

    def branch(self, formula: Formula) -> bool:
        if formula is sympy.true or formula is sympy.false:
            return bool(formula)
        # Z3 may settle on a replay what it left open at first, and a path would then be lost.
        if (key := (*self.path, formula)) not in self._settled:
            claims = (True, formula), (False, sympy.Not(formula))
            sides = (side for side, claim in claims if self.follows(claim, steps=_BRANCH_STEPS))
            self._settled[key] = next(sides, None)
        if (side := self._settled[key]) is not None:
            return side
        if self._script is None or self.indices(formula):
            self.give_up(f"it depends on whether {formula}")
        planned, taken, waiting = self._script
        side = next(planned, None)
        if side is None:
            waiting.append([*taken, False])
            side = True
        taken.append(side)
        self.path.append(formula if side else sympy.Not(formula))
        return side

    def explore(self, run: Callable[[], T]) -> Iterator[T | Exception]:
        """Each path's result, while `path` is that path."""
        outer, depth, waiting = self._script, len(self.path), [list[bool]()]
        for _ in range(_PATHS):
            self._script = iter(waiting.pop()), [], waiting
            result: T | Exception
            try:
                result = run()
            except Exception as error:
                result = error
            self._script = None
            if self.given_up is not None:
                raise NoProof(self.given_up)
            yield result
            del self.path[depth:]
            self._script = outer
            if not waiting:
                return
        self.give_up(f"it has more than {_PATHS} paths")


def _arithmetic(function: Callable[[Expr, Expr], Expr], flipped: bool = False) -> Any:
    def method(self: Sym, other: object) -> Sym:
        a, b = (self.like(other), self) if flipped else (self, self.like(other))
        return Sym(self.context, function(a.expr, b.expr), a.is_int and b.is_int)

    return method


def _comparison(function: Callable[[Expr, Expr], Formula]) -> Any:
    return lambda self, other: Truth(self.context, function(self.expr, self.like(other).expr))


def _refused(what: str) -> Any:
    return lambda self, *_: self.context.give_up(f"{what} needs a real number")


class Sym:
    """`is_int` says that Python would hold it as an int, which `/` would turn into a float."""

    def __init__(self, context: Context, expr: Expr, is_int: bool) -> None:
        self.context, self.expr, self.is_int = context, expr, is_int

    def like(self, other: object) -> Sym:
        return lifted(self.context, other)

    __add__ = __radd__ = _arithmetic(operator.add)
    __mul__ = __rmul__ = _arithmetic(operator.mul)
    __sub__, __rsub__ = _arithmetic(operator.sub), _arithmetic(operator.sub, True)
    __eq__, __ne__ = _comparison(sympy.Eq), _comparison(sympy.Ne)
    __le__, __lt__ = _comparison(sympy.Le), _comparison(sympy.Lt)
    __ge__, __gt__ = _comparison(sympy.Ge), _comparison(sympy.Gt)
    __index__, __int__, __float__ = _refused("an index"), _refused("int"), _refused("float")
    __hash__, __round__ = _refused("a hash"), _refused("round")
    __repr__ = __str__ = __format__ = _refused("text")
    __and__ = __rand__ = __or__ = __ror__ = __xor__ = __rxor__ = __invert__ = _refused(
        "a bit operation"
    )
    __rpow__ = __rlshift__ = __rrshift__ = _refused("an exponent")

    def __getattr__(self, name: str) -> NoReturn:
        self.context.give_up(f"{name} needs a real number")

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """`isinstance` asks for this. Only Fraction's operators, and we, may learn it."""
        asker = sys._getframe(1)
        while asker.f_globals.get("__name__") == "abc" and asker.f_back:
            asker = asker.f_back
        module = asker.f_globals.get("__name__", "")
        operators = module == "fractions" and asker.f_code.co_name != "__new__"
        if not (operators or module.startswith("reductions.prover")):
            self.context.give_up("asking for its type needs a real number")
        return type(self)

    def __bool__(self) -> bool:
        return self.context.branch(sympy.Ne(self.expr, 0))

    def __neg__(self) -> Sym:
        return self * -1  # type: ignore[no-any-return]

    def __pos__(self) -> Sym:
        return self

    def __abs__(self) -> Sym:
        return Sym(self.context, sympy.Abs(self.expr), self.is_int)

    def _over(self, divisor: Sym) -> Expr:
        if not divisor:
            raise ZeroDivisionError
        return self.expr / divisor.expr

    def __truediv__(self, other: object) -> Sym:
        divisor = self.like(other)
        if self.is_int and divisor.is_int:
            self.context.give_up("/ on whole numbers gives a float")
        return Sym(self.context, self._over(divisor), False)

    def __rtruediv__(self, other: object) -> Sym:
        return self.like(other) / self

    def __floordiv__(self, other: object) -> Sym:
        return Sym(self.context, sympy.floor(self._over(self.like(other))), True)

    def __rfloordiv__(self, other: object) -> Sym:
        return self.like(other) // self

    def __mod__(self, other: object) -> Sym:
        return self - self // other * other  # type: ignore[no-any-return]

    def __rmod__(self, other: object) -> Sym:
        return self.like(other) % self

    def __divmod__(self, other: object) -> tuple[Sym, Sym]:
        return self // other, self % other

    def _exponent(self, other: object) -> int:
        if type(other) is not int or not 0 <= other <= 10_000:
            self.context.give_up("an exponent needs a real number")
        return other

    def __pow__(self, other: object) -> Sym:
        return Sym(self.context, self.expr ** self._exponent(other), self.is_int)

    def _shift(self, other: object) -> int:
        if not self.is_int:
            raise TypeError("only a whole number can be shifted")
        return 1 << self._exponent(other)

    def __lshift__(self, other: object) -> Sym:
        return self * self._shift(other)  # type: ignore[no-any-return]

    def __rshift__(self, other: object) -> Sym:
        return self.__floordiv__(self._shift(other))


def _connective(function: Callable[[Formula, Formula], Formula]) -> Any:
    return lambda self, other: Truth(
        self.context, function(self.formula, as_formula(self.context, other))
    )


class Truth(Sym):
    """A comparison, or a bit of a model. As a number it is 0 or 1."""

    def __init__(self, context: Context, formula: Formula, expr: Expr = None) -> None:
        self.context, self.formula, self.is_int = context, formula, True
        self._expr = expr

    @property
    def expr(self) -> Expr:
        return sympy.Piecewise((1, self.formula), (0, True)) if self._expr is None else self._expr

    __and__ = __rand__ = _connective(sympy.And)
    __or__ = __ror__ = _connective(sympy.Or)
    __xor__ = __rxor__ = _connective(sympy.Xor)

    def __bool__(self) -> bool:
        return self.context.branch(self.formula)

    def __invert__(self) -> Truth:
        if not self.context.modelling:
            self.context.give_up("~ needs a real number")
        return Truth(self.context, sympy.Not(self.formula), 1 - self.expr)


def lifted(context: Context, value: object) -> Sym:
    if isinstance(value, Sym):
        return value
    if type(value) in (int, bool):
        return Sym(context, sympy.Integer(int(value)), True)  # type: ignore[call-overload]
    if isinstance(value, Fraction | Q):
        return Sym(context, sympy.Rational(int(value.numerator), int(value.denominator)), False)
    context.give_up(f"a {type(value).__name__} is not an exact number")


def as_int(value: Any) -> Any:
    """A field of whole numbers turns a whole fraction into an int, on which `/` is not exact."""
    if isinstance(value, Sym):
        return value if value.is_int else Sym(value.context, value.expr, True)
    return value.numerator if type(value) is Fraction and value.denominator == 1 else value


def as_formula(context: Context, value: object) -> Formula:
    if isinstance(value, Truth):
        return value.formula
    if type(value) is not bool:
        context.give_up("a condition is neither a comparison nor a bool")
    return sympy.true if value else sympy.false
