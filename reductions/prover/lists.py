"""Lists of any length: runs of like entries, and single entries between them."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

import sympy

from exact.numbers import field
from reductions.prover.smt import Expr, Formula, NoProof
from reductions.prover.symbols import Context, Index, Sym, lifted

_LONGEST_RANGE = 10_000


class Run(NamedTuple):
    """One entry for each i of the index. With no index, just one entry."""

    over: Index | None
    value: Any


class Many:
    """A Python list, which can be changed in place; or else a range or a view."""

    def __init__(self, context: Context, runs: list[Run], is_list: bool = True) -> None:
        self.context, self._runs, self.is_list = context, runs, is_list
        self.is_growing = False  # by a generator, which in Python would see each new entry

    @property
    def runs(self) -> list[Run]:
        if self.is_growing:
            self.context.give_up("a list is read by the generator that extends it")
        return self._runs

    def extend(self, runs: list[Run]) -> None:
        self._runs = self.runs + runs

    def indices(self) -> list[Index | None]:
        return [run.over for run in self.runs]

    def __iter__(self) -> Iterator[Any]:
        if any(self.indices()):
            self.context.give_up("a list of any length is used one entry at a time")
        return iter([run.value for run in self.runs])

    def __bool__(self) -> bool:
        return bool(length(self))

    def __add__(self, other: object) -> "Many":
        if not (isinstance(other, Many) and other.is_list):
            self.context.give_up("a list is added to something else")
        return Many(self.context, self.runs + other.runs)

    def __mul__(self, times: object) -> "Many":
        if type(times) is int:
            return Many(self.context, self.runs * times)
        count = lifted(self.context, times)
        if (
            len(self.runs) != 1
            or self.runs[0].over
            or not count.is_int
            or self.context.indices(count.expr)
        ):
            self.context.give_up("only a list of one entry can be repeated any number of times")
        return Many(
            self.context, [Run(Index(count.expr), self.runs[0].value)] if count >= 0 else []
        )


class Length(Sym):
    """It remembers its list, so that `range` and `m.bools` can follow the same runs."""

    def __init__(self, of: Many) -> None:
        count = sum(
            (1 if index is None else index.count for index in of.indices()), sympy.Integer(0)
        )
        super().__init__(of.context, count, True)
        self.indices = of.indices()


@dataclass(frozen=True)
class Position:
    """The i of a list that is a single run."""

    of: Index

    def __bool__(self) -> bool:
        raise NoProof("it depends on a position in a list")


def length(values: Many) -> int | Length:
    return Length(values) if any(values.indices()) else len(values.runs)


def zipped(context: Context, *lists: Many) -> Many:
    if any(each.indices() != lists[0].indices() for each in lists):
        context.give_up("two lists do not have the same runs")
    rows = zip(*(each.runs for each in lists), strict=True)
    return Many(context, [Run(row[0].over, tuple(run.value for run in row)) for row in rows])


def total(values: Many) -> Any:
    result: Any = 0
    for index, value in values.runs:
        if index is None:
            result = result + value
        else:
            x = lifted(values.context, value)
            # An empty sum is the int 0, so Python's type is not certain unless it is int anyway.
            if not x.is_int and not values.context.follows(index.count >= 1):
                values.context.give_up("a sum of fractions may be empty")
            result = result + Sym(x.context, x.context.total(index, x.expr), x.is_int)
    return result


def extreme(context: Context, sign: int, values: Many) -> Any:
    """max or min. Of a list of any length, all that is known is that no entry is beyond it."""
    if not values:
        raise ValueError("the list is empty")
    entries = [(run.over, lifted(context, run.value)) for run in values.runs]
    if any(x.is_int != entries[0][1].is_int for _, x in entries):
        context.give_up("max or min mixes whole numbers and fractions")
    is_int = entries[0][1].is_int
    if not any(values.indices()):
        if not any(isinstance(value, Sym) for value in values):
            return (max if sign > 0 else min)(values)
        return Sym(
            context, (sympy.Max if sign > 0 else sympy.Min)(*(x.expr for _, x in entries)), is_int
        )
    if any(context.indices(x.expr) != ({index} if index else set()) for index, x in entries):
        context.give_up("max or min is over entries that do not follow one list")
    exprs = tuple(x.expr for _, x in entries)
    symbol = context.named(
        (sign, exprs),
        "max" if sign > 0 else "min",
        is_int,
        lambda s: [sign * s >= sign * x for x in exprs],
    )
    return Sym(context, symbol, is_int)


def _scalar(context: Context, value: object) -> Sym:
    x = lifted(context, value)
    if context.indices(x.expr):
        context.give_up("a root is taken of each entry")
    if x < 0:
        raise ValueError("a root of a negative number")
    return x


def root(context: Context, value: object) -> Sym:
    x = _scalar(context, value).expr
    symbol = context.named(
        ("√", x), f"√{x}", False, lambda s: [sympy.Implies(x >= 0, (s >= 0) & sympy.Eq(s * s, x))]
    )
    return Sym(context, symbol, False)


def _whole_root(context: Context, value: object) -> Sym:
    if not lifted(context, value).is_int:
        raise TypeError("isqrt takes a whole number")
    x = _scalar(context, value).expr

    def define(s: Expr) -> list[Formula]:
        return [sympy.Implies(x >= 0, (s >= 0) & (s * s <= x) & (x + 1 <= (s + 1) ** 2))]

    return Sym(context, context.named(("isqrt", x), f"isqrt({x})", True, define), True)


def _fraction(context: Context, numerator: object, denominator: object = 1) -> Any:
    if type(numerator) is int and type(denominator) is int:
        return Fraction(numerator, denominator)
    return Sym(context, lifted(context, numerator).expr, False) / denominator


def _range(context: Context, *arguments: Any) -> Many:
    if all(type(x) is int for x in arguments):
        if len(range(*arguments)) > _LONGEST_RANGE:
            context.give_up("a range is too long")
        return Many(context, [Run(None, i) for i in range(*arguments)], is_list=False)
    if (
        len(arguments) != 1
        or not isinstance(arguments[0], Length)
        or len(arguments[0].indices) != 1
    ):
        context.give_up("range takes only the length of one of the source's lists")
    (index,) = arguments[0].indices
    assert index is not None
    return Many(context, [Run(index, Position(index))], is_list=False)


def as_many(context: Context, value: object) -> Many:
    if isinstance(value, Many):
        return value
    if not isinstance(value, tuple):
        context.give_up(f"a {type(value).__name__} is used as a list")
    return Many(context, [Run(None, each) for each in value])


def _extreme_of(sign: int) -> Callable[..., Any]:
    def function(context: Context, values: Many) -> Any:
        if values.indices() == [None]:
            return extreme(context, sign, as_many(context, values.runs[0].value))
        if length(values) < 2:
            raise TypeError("max or min is given fewer than two numbers")
        return extreme(context, sign, values)

    return function


# The functions that are known to be pure, with what they mean on symbols.
KNOWN: dict[object, Callable[..., Any]] = {
    len: lambda context, values: length(as_many(context, values)),
    sum: lambda context, values: total(as_many(context, values)),
    list: lambda context, values: Many(context, list(as_many(context, values).runs)),
    abs: lambda context, x: abs(x) if type(x) in (int, Fraction) else abs(lifted(context, x)),
    range: _range,
    Fraction: _fraction,
    field.Q: _fraction,
    field.sqrt: root,
    sympy.sqrt: root,
    math.isqrt: _whole_root,
}
# These take their arguments as one list, since a list of any length may be spread into them.
SPREAD: dict[object, Callable[..., Any]] = {max: _extreme_of(1), min: _extreme_of(-1)}
