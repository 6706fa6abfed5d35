"""Every instance with a few numbers, of any magnitude: the user's function runs on symbols.

Both sides then have finitely many candidates, so on each path it is one question for Z3 whether
their answers can differ.
"""

import dis
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice, pairwise, product
from types import CodeType
from typing import Any

import sympy
import z3

from exact.budget import Undecided
from reductions.cases.space import Space
from reductions.cases.structure import Case, Item, Structure
from reductions.core.problem import (
    Problem,
    defines,
    is_built_in,
    statement,
    stored_shapes,
    unvalidated,
)
from reductions.core.reduction import AnyReduction
from reductions.prover.code import Code
from reductions.prover.models import SymbolicBuilder
from reductions.prover.smt import Expr, Formula, NoProof, solved, value_in
from reductions.prover.symbols import Context, Sym, Truth, as_int, lifted
from reductions.shapes.numbers import Numbers, Scalar

_CANDIDATES = 1024
_STEPS = 1_500_000
_UNSEEN = {"type", "id", "__class__", "repr", "__dict__", "vars", "getsizeof"}


@dataclass
class Reach:
    """`length` is the longest for which all is shown. `suspects` are to be tried for real."""

    length: int = -1
    suspects: list[Case] = field(default_factory=list)
    stopped: str = ""


def run_on_symbols(reduction: AnyReduction, space: Space, longest: int, reach: Reach) -> None:
    """For a source that is one table of numbers. `reach` is valid at any moment."""
    try:
        if not all(shape.whole for shape in space.scalars):
            raise NoProof("a field may be a fraction")
        blocks = Code(*reduction.construction_code(), reduction.precondition).blocks
        if names := {name for block in blocks for name in block.co_names} & _UNSEEN:
            raise NoProof(f"{min(names)} needs a real number")
        if any(map(_asks_for_identity, blocks)):
            raise NoProof("`is` needs a real number")
        if any("validate" in vars(c) and not is_built_in(c) for c in reduction.target.__mro__):
            raise NoProof("the target's own validate needs a real number")
        for length in range(longest + 1):
            reach.suspects = list(islice(_Run(reduction, space, length).suspects(), 1))
            if reach.suspects:
                raise NoProof("a path does not behave as it does on real numbers")
            reach.length = length
    except (NoProof, Undecided) as stop:
        reach.stopped = str(stop)


def _asks_for_identity(block: CodeType) -> bool:
    """Other than in `x is None`."""
    return any(
        step.opname == "IS_OP" and (before.opname, before.argval) != ("LOAD_CONST", None)
        for before, step in pairwise(dis.get_instructions(block))
    )


def _store(problem: Problem) -> None:
    """What validation does to the numbers of an instance that is well formed."""
    values = vars(problem)
    for shape in stored_shapes(type(problem)):
        if isinstance(shape, Numbers):
            rows = values[shape.field]
            own = (tuple(map(as_int, row)) if shape.width else as_int(row) for row in rows)
            values[shape.field] = shape.container(own)
        elif isinstance(shape, Scalar) and shape.whole:
            values[shape.field] = as_int(values[shape.field])


class _Run:
    def __init__(self, reduction: AnyReduction, space: Space, length: int) -> None:
        self.reduction, self.space, self.context = reduction, space, Context()
        columns = space.layouts[0].columns
        items = (Item((), tuple(map(self._number, columns))) for _ in range(length))
        scalars = tuple(self._number(shape.least) for shape in space.scalars)
        self.case = Case((Structure(0, tuple(items)),), scalars)

    def _number(self, least: int | None) -> Any:
        symbol = self.context.symbol("a", whole=True)
        self.context.path.append(symbol >= (least or 0))
        return Sym(self.context, symbol, True)

    def _source(self) -> Problem:
        with unvalidated():
            return self.space.kind(**self.space.fields(self.case))

    def _target(self) -> Problem | None:
        try:
            source = self._source()
        except (ValueError, AssertionError):
            return None
        if self.reduction.precondition is not None and not self.reduction.precondition(source):
            return None
        with unvalidated():
            target: Problem = self.reduction.build(self._source())
        if not issubclass(type(target), self.reduction.target):
            raise TypeError("the output is not an instance of the target")
        return target

    def suspects(self) -> Iterator[Case]:
        read = self.context.whole
        for target in self.context.explore(self._target):
            if target is None:
                continue
            path = list(map(read, self.context.path))
            model = self._model(path)
            if model is None:
                continue
            if isinstance(target, Exception) or not self._is_real(target, model):
                yield self._concrete(self.case, model)
                continue
            _store(target)
            differ = self._answer(self._source()) != self._answer(target)
            for wrong in (z3.Not(read(self._well_formed(target))), differ):
                if (model := self._model([*path, wrong])) is not None:
                    yield self._concrete(self.case, model)

    def _model(self, formulas: list[Any]) -> Any:
        status, model = solved(formulas, _STEPS)
        if status == "unknown":
            raise NoProof("Z3 could not settle a path")
        return model

    def _concrete(self, value: Any, model: Any) -> Any:
        if isinstance(value, Sym):
            return value_in(model, self.context.whole(value.expr))
        if type(value) in (list, tuple, Case, Structure, Item):
            parts = [self._concrete(part, model) for part in value]
            return type(value)(parts) if type(value) in (list, tuple) else type(value)(*parts)
        if type(value) is dict:
            return {key: self._concrete(part, model) for key, part in value.items()}
        if value is None or type(value) in (int, bool, str, Fraction, set, frozenset):
            return value
        raise NoProof(f"a {type(value).__name__} may hold symbols unseen")

    def _is_real(self, target: Any, model: Any) -> bool:
        """Whether real numbers from this path give the same output, as a library might not."""
        expected = self._concrete(vars(target), model)
        source = self.space.instance(self._concrete(self.case, model))
        if source is None:
            return False
        try:
            self.reduction.build(source.copy())  # each instance on the way is validated
            with unvalidated():
                return bool(vars(self.reduction.build(source)) == expected)
        except Exception:
            return False

    def _well_formed(self, target: Problem) -> Formula:
        conditions = []
        for shape in stored_shapes(type(target)):
            value = vars(target)[shape.field]
            if isinstance(shape, Numbers | Scalar):
                rows = [[value]] if isinstance(shape, Scalar) else value if shape.width else [value]
                for x in (lifted(self.context, x).expr for row in rows for x in row):
                    conditions += [] if shape.least is None else [x >= shape.least]
                    conditions += (
                        [sympy.Eq(x, sympy.floor(x))] if getattr(shape, "whole", True) else []
                    )
        return sympy.And(*conditions)

    def _answer(self, problem: Problem) -> Any:
        kind = type(problem)
        if statement(kind) == "model" and not defines(kind, "is_solution"):
            return self._by_model(problem)
        if statement(kind) != "candidates" or not defines(kind, "candidates"):
            raise NoProof(f"{problem.name} has no finite list of candidates")
        listings = list(
            islice(
                self.context.explore(
                    lambda: list(islice(problem.candidates() or (), _CANDIDATES + 1))
                ),
                2,
            )
        )
        if (
            len(listings) > 1
            or isinstance(listings[0], Exception)
            or len(listings[0]) > _CANDIDATES
        ):
            raise NoProof("the candidates are too many, or depend on the numbers")
        depth, ways = len(self.context.path), []
        for candidate in listings[0]:
            for passed in self.context.explore(lambda c=candidate: self._accepts(problem, c)):  # type: ignore[misc]
                if isinstance(passed, Exception):
                    raise NoProof(f"is_solution raised {type(passed).__name__}")
                ways.append(sympy.And(passed, *self.context.path[depth:]))
        return z3.Or(list(map(self.context.whole, ways)))

    def _accepts(self, problem: Problem, candidate: object) -> Formula:
        passed: object = problem.is_solution(candidate)
        return passed.formula if isinstance(passed, Truth) else sympy.sympify(bool(passed))

    def _by_model(self, problem: Problem) -> Any:
        bits: list[Expr] = []

        def next_bit() -> Expr:
            bits.append(self.context.symbol("x", whole=True))
            return bits[-1]

        m, read = SymbolicBuilder(self.context, next_bit), self.context.whole
        self.context.modelling = True
        try:
            problem.model(m)  # type: ignore[arg-type]
        except Exception as error:
            raise NoProof(f"the model of {problem.name} raised {type(error).__name__}") from None
        self.context.modelling = False
        if 2 ** len(bits) > _CANDIDATES:
            raise NoProof(f"{problem.name} has too many candidates")
        solves, values = read(sympy.And(*m.requirements)), (z3.IntVal(0), z3.IntVal(1))
        rows = product(*([(read(x), value) for value in values] for x in bits))
        return z3.Or([z3.simplify(z3.substitute(solves, *row)) for row in rows])
