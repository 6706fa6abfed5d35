"""A reduction: a construction, with optional solution maps, precondition and size bound."""

import inspect
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any, Generic, TypeVar

from exact.errors import InputError, quoted
from reductions.problems import Problem

S = TypeVar("S", bound=Problem)
T = TypeVar("T", bound=Problem)
Map = TypeVar("Map", bound=Callable[..., Any])


class Reduction(Generic[S, T]):
    """Calling it runs the construction."""

    def __init__(
        self,
        source: type[S],
        target: type[T],
        build: Callable[[S], T],
        name: str,
        precondition: Callable[[S], bool] | None,
        size: Any,
    ) -> None:
        self.source, self.target, self.build, self.name = source, target, build, name
        self.precondition, self.size = precondition, size
        self.__doc__ = inspect.getdoc(build) or ""
        self.forward_map: Callable[[S, Any], Any] | None = None
        self.backward_map: Callable[[S, Any], Any] | None = None

    def __call__(self, instance: S) -> T:
        return self.build(instance)

    def __repr__(self) -> str:
        return f"<reduction {self.name}: {self.source.name} → {self.target.name}>"

    def forward(self, function: Map) -> Map:
        """Decorate (source, a solution of it) → a solution of the target."""
        self.forward_map = function
        return function

    def backward(self, function: Map) -> Map:
        """Decorate (source, any solution of the target) → a solution of the source."""
        self.backward_map = function
        return function

    def bounds(self, sizes: Mapping[str, Any]) -> dict[str, Any]:
        """The declared bounds on the target's measures, from the source's: numbers or symbols."""
        if self.size is None:
            return {}
        try:
            if inspect.isfunction(self.size):
                return dict(
                    self.size(*(sizes[key] for key in inspect.signature(self.size).parameters))
                )
            declared = self.size if isinstance(self.size, Mapping) else {"n": self.size}
            return {str(key): _evaluated(bound, sizes) for key, bound in declared.items()}
        except KeyError as error:
            known = ", ".join(sizes) or "none"
            raise InputError(
                f"the size bound uses {error}; the source's measures are {known}"
            ) from None


def _evaluated(bound: Any, sizes: Mapping[str, Any]) -> Any:
    if isinstance(bound, int):
        return bound
    if not hasattr(bound, "free_symbols"):
        raise InputError(f"the size bound {quoted(bound)} is not a SymPy expression")
    return bound.xreplace({symbol: sizes[symbol.name] for symbol in bound.free_symbols})


def reduction(
    source: type[S],
    target: type[T],
    *,
    precondition: Callable[[S], bool] | None = None,
    size: Any = None,
    name: str | None = None,
) -> Callable[[Callable[[S], T]], Reduction[S, T]]:
    """Decorate a function from `source` instances to `target` instances with the same answer.

    `size` maps the target's measures to SymPy expressions in the source's, as in
    {"m": n + m}. A function of the source's measures that returns such a map works too.
    """
    for kind in (source, target):
        if not (isinstance(kind, type) and issubclass(kind, Problem)):
            raise InputError(f"{quoted(kind)} is not a problem; decorate its class with @problem")
        own = {name for base in kind.__mro__ if base is not Problem for name in vars(base)}
        if "is_solution" not in own or not own & {"candidates", "constraints", "decide"}:
            raise InputError(f"{kind.__name__} needs the methods is_solution and candidates")
    return lambda build: Reduction(
        source, target, build, name or build.__name__, precondition, size
    )


def built_in(
    source: type[S], target: type[T], size: Any
) -> Callable[[Callable[[S], T]], Reduction[S, T]]:
    return reduction(source, target, size=size, name=f"{source.name}-to-{target.name}")


def unchanged(source: Problem, solution: Any) -> Any:
    """The solution map of a construction that keeps solutions as they are."""
    return solution


def reductions_in(module: ModuleType) -> list[Reduction[Any, Any]]:
    return list(
        dict.fromkeys(each for each in vars(module).values() if isinstance(each, Reduction))
    )
