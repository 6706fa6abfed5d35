"""A problem is its fields and a model. Without a model it has `is_solution` and `candidates`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from dataclasses import MISSING, dataclass, fields, replace
from functools import cache
from itertools import islice
from typing import Any, ClassVar, Literal, Self, TypeVar, dataclass_transform, overload

from exact import limits
from exact.errors import InputError
from exact.model import solutions
from exact.model.builder import Builder
from exact.model.constraints import Constraints
from exact.model.model import Model
from exact.model.solutions import Form, Solution
from reductions.core.blame import Defining, DefinitionError
from reductions.core.slips import refuse_slips
from reductions.shapes.annotations import opaque, shapes_of
from reductions.shapes.json_values import from_plain, to_plain
from reductions.shapes.numbers import Numbers, Scalar, bits_of
from reductions.shapes.shape import Fields, Shape
from reductions.shapes.solutions import solution_from_json, solution_to_json
from reductions.shapes.validation import record

Statement = Literal["model", "candidates", "specialised"]


_validating = ContextVar("validating", default=True)


@contextmanager
def unvalidated() -> Iterator[None]:
    """Inside, constructors take their fields as they come, so that these may be symbols."""
    token = _validating.set(False)
    try:
        yield
    finally:
        _validating.reset(token)


class _Checked(type):
    """Instances are validated once they are made, whatever their own constructor does."""

    def __call__(cls, *arguments: Any, **named: Any) -> Any:
        assert issubclass(cls, Problem)
        bound = bound_of(cls)
        if bound is not None and len(arguments) < len(cls.__match_args__):
            named.setdefault(bound.field, None)
        instance = super().__call__(*arguments, **named)
        if _validating.get():
            instance.validate()
        return instance


@dataclass
class Problem(metaclass=_Checked):
    """An instance. docs/modelling.md describes the methods that a new problem may define."""

    name: ClassVar[str]
    # Facts about the model that gadgets rely on. Neither is inherited.
    # It is a sum of one term for each variable and each edge, clause, set or element.
    local: ClassVar[bool] = False
    # A bit's value that satisfies each requirement that it is in.
    harmless: ClassVar[int | None] = None

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls):
            cls.name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", cls.__name__).lower()

    def model(self, m: Builder) -> Form:
        raise InputError(f"{self.name} needs a method model(m), or is_solution and candidates")

    def validate(self) -> None:
        """Raise InputError unless the fields, as they are now, are an instance."""
        values = vars(self)
        for shape in stored_shapes(type(self)):
            if isinstance(shape, Scalar) and values[shape.field] is None and not shape.optional:
                _may_be_left_out(self, shape)
            else:
                values.update(shape.validated(values))

    # What follows from the model

    def is_solution(self, solution: Solution) -> bool:
        model = model_of(self)
        if not model.auxiliaries():
            values = solutions.write(model.solution, solution)
            return values is not None and model.satisfied_by(values)
        from exact.engines.models import completed  # the checker is given the auxiliary values

        return completed(model, solution) is not None

    def candidates(self) -> Iterable[Solution] | None:
        """Everything that could be a solution, or None if that cannot be listed."""
        if not defines(type(self), "model"):
            return None
        model = model_of(self)
        shown = model.shown()
        if any(v.is_real() for v in shown):
            return None
        return (solutions.read(model.solution, values) for values in model.assignments(shown))

    def constraints(self) -> Constraints | None:
        """0/1 constraints that can be met exactly when there is a solution."""
        if not defines(type(self), "model"):
            return None
        from exact.proofs.complete_encoding import complete_encoding

        encoding = complete_encoding(model_of(self))
        return None if encoding.real_count else encoding.constraints

    def decode(self, true: set[int]) -> Solution:
        """The solution that these true variables of the constraints stand for."""
        if not defines(type(self), "model"):
            return true
        from exact.proofs.complete_encoding import complete_encoding

        encoding = complete_encoding(model_of(self))
        return solutions.read(encoding.model.solution, encoding.values(true, {}))

    def solution_to_json(self, solution: Solution) -> Any:
        return solution_to_json(solution) if _has_form(type(self)) else to_plain(solution)

    def solution_from_json(self, data: Any) -> Solution:
        if _has_form(type(self)):
            return solution_from_json(model_of(self).solution, data)
        try:
            return from_plain(data)
        except InputError:  # a type that JSON cannot hold is known again by its repr
            for candidate in islice(self.candidates() or (), limits.ENUMERATION):
                if to_plain(candidate) == data:
                    return candidate
            raise

    # What follows from the fields

    def sizes(self) -> dict[str, int]:
        """The measures that a size bound speaks of."""
        values, sizes = vars(self), dict[str, int]()
        for shape in shapes(type(self)):
            for key, size in shape.sizes(values).items():
                sizes[key] = max(size, sizes.get(key, size))
        if any(isinstance(shape, Numbers) for shape in shapes(type(self))):
            bounds = (values[each.field] for each in shapes(type(self)) if isinstance(each, Scalar))
            sizes["bits"] = max([sizes["bits"], *(bits_of([x]) for x in bounds if x)])
        return sizes

    def copy(self) -> Self:
        twin = copy(self)
        for shape in stored_shapes(type(self)):
            vars(twin).update(shape.copied(vars(self)))
        vars(twin)["_origin"] = dict(self.origin)
        return twin

    @property
    def origin(self) -> dict[str, Any]:
        """How the instance was made. No solver reads it."""
        origin: dict[str, Any] = vars(self).setdefault("_origin", {})
        return origin

    def to_json(self) -> Fields:
        data: Fields = {}
        for shape in stored_shapes(type(self)):
            data |= shape.to_json(vars(self))
        return data

    @classmethod
    def from_json(cls, data: Fields) -> Self:
        own = stored_shapes(cls)
        optional = [s.field for s in own if s == bound_of(cls) or getattr(s, "optional", False)]
        values = record(data, [s.field for s in own if s.field not in optional], optional)
        for shape in own:
            values |= shape.from_json(data)
        with Defining(cls):
            return cls(**dict.fromkeys(optional) | values)


def _depth(cls: type, method: str) -> int | None:
    """How far up the class's ancestry the method is defined. Problem's own do not count."""
    owners = (
        i for i, base in enumerate(cls.__mro__) if base is not Problem and method in vars(base)
    )
    return next(owners, None)


@cache
def defines(cls: type, method: str) -> bool:
    return _depth(cls, method) is not None


@cache
def is_current(cls: type, method: str) -> bool:
    """Whether the class has this method, and no subclass has changed `is_solution` since."""
    depth, changed = _depth(cls, method), _depth(cls, "is_solution")
    return depth is not None and (changed is None or depth <= changed)


@cache
def statement(cls: type) -> Statement:
    """What defines the problem."""
    if is_current(cls, "decide") and not is_current(cls, "model"):
        return "specialised"
    return "model" if is_current(cls, "model") else "candidates"


def is_built_in(cls: type) -> bool:
    return cls.__module__.startswith("reductions.")


def _has_form(cls: type) -> bool:
    """Whether solutions look like the model's. A subclass with its own candidates may differ."""
    return statement(cls) == "model" or (defines(cls, "model") and not defines(cls, "candidates"))


@cache
def shapes(cls: type) -> list[Shape]:
    return shapes_of(cls)


@cache
def stored_shapes(cls: type) -> list[Shape]:
    """Without a model, annotations are only hints, and the fields are kept just as they come."""
    return shapes(cls) if defines(cls, "model") else list(map(opaque, fields(cls)))


@cache
def bound_of(cls: type) -> Scalar | None:
    """The last field, if it is a number that could be the objective's bound, and so be left out."""
    last = stored_shapes(cls)[-1] if stored_shapes(cls) else None
    if not isinstance(last, Scalar) or fields(cls)[-1].default is not MISSING:
        return None
    return last if last.optional or last.least is None else None


def _may_be_left_out(problem: Problem, shape: Scalar) -> None:
    refuse_slips(type(problem).model)  # or the next lines would blame the missing bound
    try:
        model = model_of(problem) if shape == bound_of(type(problem)) else None
    except DefinitionError:
        model = None
    if model is None or model.objective is None or model.bound is not None:
        raise InputError(f'the field "{shape.field}" is missing')


def without_bound(problem: P) -> P:
    """The instance that asks for the optimum, or the same one if its bound cannot be left out."""
    bound = bound_of(type(problem))
    try:
        return problem if bound is None else replace(problem, **{bound.field: None})
    except InputError:
        return problem


def model_of(problem: Problem) -> Model:
    """Built afresh each time, since an instance's fields can be changed."""
    refuse_slips(type(problem).model)
    m = Builder()
    with Defining(type(problem)):
        m.model.solution = problem.model(m)
        try:
            m.model.shown()
        except InputError as error:
            code = type(problem).model.__code__
            raise DefinitionError(
                f"{code.co_filename}, line {code.co_firstlineno}: {error}"
            ) from None
    return m.model


P = TypeVar("P", bound=Problem)


@overload
def problem(cls: type[P]) -> type[P]: ...
@overload
def problem(cls: type) -> type[Problem]: ...
@dataclass_transform()
def problem(cls: type) -> type[Problem]:
    """Make a problem of a class: its annotations are the instance's fields."""
    if issubclass(cls, Problem):
        return dataclass(cls)
    own = {key: vars(cls)[key] for key in ("__module__", "__doc__") if key in vars(cls)}
    derived: type = _Checked(cls.__name__, (dataclass(cls), Problem), own)
    return dataclass(derived)
