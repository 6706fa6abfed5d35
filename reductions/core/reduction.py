"""A reduction: a construction, and what its author declares about it."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from types import ModuleType
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from exact.errors import InputError, Rejected, quoted
from exact.model.solutions import Solution
from exact.model.terms import Number
from reductions.core.problem import Problem, defines, statement
from reductions.shapes.shape import Fields

S = TypeVar("S", bound=Problem)
T = TypeVar("T", bound=Problem)
Map = TypeVar("Map", bound=Callable[..., Solution])
# SymPy expressions by the target's measures, or a function of the source's that gives numbers.
SizeBound: TypeAlias = Any


SolutionMap: TypeAlias = Callable[[Any, Solution], Solution]


class Proof(NamedTuple):
    """That a reduction keeps the answer at every size."""

    scope: str
    steps: list[str]
    trusted: list[str]
    certificate: Fields | None = None


@dataclass(eq=False, repr=False)
class Reduction(Generic[S, T]):
    """Calling it runs the construction."""

    source: type[S]
    target: type[T]
    build: Callable[[S], T]
    name: str
    precondition: Callable[[S], object] | None = None
    size: SizeBound = None
    optimum: Callable[[S, Number], Number] | None = None
    parsimonious: bool = False
    gap: Callable[[S], tuple[Number, Number]] | None = None
    cases: Callable[[Random, int], S | None] | None = None
    completeness_proof: Callable[[Any], object] | None = field(default=None, init=False)
    soundness_proof: Callable[[Any], object] | None = field(default=None, init=False)
    named_by_variable: bool = field(default=False, init=False)  # in a user's file
    _given_maps: dict[str, SolutionMap] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        self.__doc__ = inspect.getdoc(self.build) or ""

    def __call__(self, instance: S) -> T:
        return self.build(instance)

    def __repr__(self) -> str:
        return f"<reduction {self.name}: {self.source.name} → {self.target.name}>"

    def forward(self, function: Map) -> Map:
        """Decorate (source, a solution of it) → a solution of the target."""
        self._given_maps["forward"] = function
        return function

    def backward(self, function: Map) -> Map:
        """Decorate (source, any solution of the target) → a solution of the source."""
        self._given_maps["backward"] = function
        return function

    @property
    def forward_map(self) -> SolutionMap | None:
        return self._given_maps.get("forward") or self.derived_map("forward")

    @property
    def backward_map(self) -> SolutionMap | None:
        return self._given_maps.get("backward") or self.derived_map("backward")

    def completeness(self, function: Map) -> Map:
        """Decorate the lemmas by which a solution of the source gives one of the target."""
        self.completeness_proof = function
        return function

    def soundness(self, function: Map) -> Map:
        """Decorate the lemmas by which a solution of the target gives one of the source."""
        self.soundness_proof = function
        return function

    # What a reduction that is made of parts or steps does differently

    def derived_map(self, direction: str) -> SolutionMap | None:
        return None

    def construction_code(self) -> list[object]:
        """The functions that run on each instance, and that its author wrote."""
        return [self.build]

    def leads_into(self, following: "AnyReduction") -> bool:
        """Whether it is plain that the other reduction takes every output of this one."""
        return following.precondition is None

    def check_proof(self, certificate: Fields) -> Fields:
        raise Rejected(f"{self.name} is no local reduction, and has no certificate")

    def bounds(self, sizes: Mapping[str, Any]) -> dict[str, Any]:
        """The declared bounds on the target's measures, from the source's: numbers or symbols."""
        if self.size is None:
            return {}
        try:
            if inspect.isfunction(self.size):
                return dict(self.size(*(sizes[key] for key in parameters_of(self.size))))
            declared = self.size if isinstance(self.size, Mapping) else {"n": self.size}
            return {str(key): _evaluated(bound, sizes) for key, bound in declared.items()}
        except KeyError as error:
            known = ", ".join(sizes) or "none"
            raise InputError(
                f"the size bound uses {error}; the source's measures are {known}"
            ) from None


AnyReduction: TypeAlias = Reduction[Any, Any]


def parameters_of(function: Callable[..., object]) -> tuple[str, ...]:
    return function.__code__.co_varnames[: function.__code__.co_argcount]


def _evaluated(bound: Any, sizes: Mapping[str, Any]) -> Any:
    if isinstance(bound, int):
        return bound
    if not hasattr(bound, "free_symbols"):
        raise InputError(f"the size bound {quoted(bound)} is not a SymPy expression")
    return bound.xreplace({symbol: sizes[symbol.name] for symbol in bound.free_symbols})


def must_be_a_problem(kind: object) -> None:
    if not (isinstance(kind, type) and issubclass(kind, Problem)):
        raise InputError(f"{quoted(kind)} is not a problem; decorate its class with @problem")
    listed = any(defines(kind, method) for method in ("candidates", "constraints", "model"))
    if statement(kind) == "candidates" and not (listed and defines(kind, "is_solution")):
        raise InputError(
            f"{kind.__name__} needs a method model, or the methods is_solution and candidates"
        )


def reduction(
    source: type[S],
    target: type[T],
    *,
    precondition: Callable[[S], object] | None = None,
    size: SizeBound = None,
    optimum: Callable[[S, Number], Number] | None = None,
    parsimonious: bool = False,
    gap: Callable[[S], tuple[Number, Number]] | None = None,
    cases: Callable[[Random, int], S | None] | None = None,
    name: str | None = None,
) -> Callable[[Callable[[S], T]], Reduction[S, T]]:
    """Decorate a function from `source` instances to `target` instances with the same answer.

    docs/your-reduction.md describes what else can be declared.
    """
    for kind in (source, target):
        must_be_a_problem(kind)
    for what, given, kinds in (("optimum", optimum, (source, target)), ("gap", gap, (target,))):
        if given is not None and not callable(given):
            raise InputError(f"{what}= takes a function, not {quoted(given)}")
        for kind in kinds:
            if given is not None and not (
                statement(kind) == "model" or defines(kind, "check_errors")
            ):
                raise InputError(f"{what}= needs an optimum, and {kind.name} has no model")
    for kind in (source, target):
        if parsimonious and statement(kind) == "specialised":
            raise InputError(f"parsimonious= needs a count, which {kind.name} does not have")

    def decorate(build: Callable[[S], T]) -> Reduction[S, T]:
        title = name or build.__name__
        return Reduction(
            source, target, build, title, precondition, size, optimum, parsimonious, gap, cases
        )

    return decorate


def built_in(
    source: type[S], target: type[T], size: SizeBound, **declared: Any
) -> Callable[[Callable[[S], T]], Reduction[S, T]]:
    """A second reduction for a pair of problems needs a `name` of its own."""
    declared.setdefault("name", f"{source.name}-to-{target.name}")
    return reduction(source, target, size=size, **declared)


def bound(source: Problem) -> int:
    """The source's k. A reduction between decisions has no use for an instance without one."""
    k = vars(source)["k"]
    if k is None:
        raise InputError(f"{source.name} needs its bound k to be reduced")
    return int(k)


def unchanged(source: Problem, solution: Solution) -> Solution:
    """The solution map of a construction that keeps solutions as they are."""
    return solution


def reductions_in(module: ModuleType) -> dict[AnyReduction, str]:
    """Each with the first variable that holds it."""
    found: dict[AnyReduction, str] = {}
    for variable, each in vars(module).items():
        if isinstance(each, Reduction):
            found.setdefault(each, variable)
    return found
