"""The user's code behind a function, and the constants in it."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from types import CodeType, FunctionType, MethodType

from reductions.core.blame import is_users
from reductions.core.problem import Problem
from reductions.core.reduction import Reduction

_MOST_CONSTANTS = 40


class Code:
    """Follows the names that the functions use, as far as they lead to the user's own files."""

    def __init__(self, *functions: object) -> None:
        self.blocks: list[CodeType] = []
        self._numbers: dict[int, None] = {}
        self._seen: set[int] = set()
        self._files = {f.__code__.co_filename for f in functions[:1] if isinstance(f, FunctionType)}
        self._visit_all(functions)

    @property
    def constants(self) -> list[int]:
        """Whole numbers above 1. A fraction gives its parts, and how many of it make 1."""
        return [x for x in self._numbers if x > 1][:_MOST_CONSTANTS]

    def _visit_all(self, things: Iterable[object]) -> None:
        for thing in things:
            self._visit(thing)

    def _visit(self, thing: object) -> None:
        if isinstance(thing, int | float | Fraction):
            self._number(thing)
        elif id(thing) in self._seen:
            return
        self._seen.add(id(thing))
        if isinstance(thing, FunctionType):
            self._function(thing)
        elif isinstance(thing, Reduction):
            self._visit(thing.build)
        elif isinstance(thing, MethodType):
            self._visit(thing.__func__)
        elif isinstance(thing, partial):
            self._visit_all([thing.func, *thing.args, *thing.keywords.values()])
        elif isinstance(thing, tuple | list | frozenset | dict) and len(thing) <= _MOST_CONSTANTS:
            self._visit_all(thing.values() if isinstance(thing, dict) else thing)
        elif isinstance(thing, type) and not issubclass(thing, Problem):
            self._visit_all(each for each in vars(thing).values() if isinstance(each, FunctionType))

    def _function(self, function: FunctionType) -> None:
        self._visit(getattr(function, "__wrapped__", None))
        file = function.__code__.co_filename
        if file == "<string>" and file not in self._files:  # made by a library, as for a dataclass
            return
        if file in self._files or is_users(file):
            self._block(function.__code__, function.__globals__)
            self._visit_all(function.__defaults__ or ())
            self._visit_all((function.__kwdefaults__ or {}).values())
            for cell in function.__closure__ or ():
                try:
                    self._visit(cell.cell_contents)
                except ValueError:  # it is not set yet
                    continue

    def _block(self, block: CodeType, scope: dict[str, object]) -> None:
        self.blocks.append(block)
        for constant in block.co_consts:
            if isinstance(constant, CodeType):
                self._block(constant, scope)
            else:
                self._visit(constant)
        self._visit_all(scope[name] for name in block.co_names if name in scope)

    def _number(self, value: float | Fraction) -> None:
        if isinstance(value, float) and not math.isfinite(value):
            return
        x = abs(Fraction(repr(float(value))) if isinstance(value, float) else Fraction(value))
        found = [x.numerator]
        if x.denominator > 1:
            found = [math.ceil(x), math.ceil(1 / (x % 1)), math.ceil(1 / (1 - x % 1))]
        self._numbers |= dict.fromkeys(each for each in found if each.bit_length() <= 256)
