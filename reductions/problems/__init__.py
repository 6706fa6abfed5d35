"""The built-in problems, and what it takes to define another.

The class VertexCover is found in the file AREA/vertex_cover.py, and loads on first use.
"""

from functools import cache
from importlib import import_module
from typing import Any

from exact.errors import InputError, quoted
from exact.model.constraints import Constraints as Constraints
from reductions.core.problem import Problem as Problem
from reductions.core.problem import problem as problem
from reductions.core.registry import by_name, modules_in
from reductions.shapes.graphs import small_graphs as small_graphs


@cache
def _modules() -> dict[str, str]:
    """By the class's name in lower case."""
    files = (file.name for area in modules_in(__name__) for file in modules_in(area.name))
    return by_name((file.rpartition(".")[2].replace("_", ""), file) for file in files)


def _problem_in(module: str) -> type[Problem]:
    for each in vars(import_module(module)).values():
        if isinstance(each, type) and issubclass(each, Problem) and each.__module__ == module:
            return each
    raise RuntimeError(f"{module} defines no problem")


@cache
def all_problems() -> dict[str, type[Problem]]:
    return by_name((kind.name, kind) for kind in map(_problem_in, _modules().values()))


def named(name: object, extra: dict[str, type[Problem]] | None = None) -> type[Problem]:
    if isinstance(name, str):
        if extra and name in extra:
            return extra[name]
        # Loading them all would cost a small run more than solving does.
        letters = name.replace("-", "").replace("3", "three")
        for key, module in _modules().items():
            if key.endswith(letters) and (kind := _problem_in(module)).name == name:
                return kind
        if name in all_problems():
            return all_problems()[name]
    known = ", ".join([*sorted(all_problems()), *(extra or ())])
    raise InputError(f"the problem {quoted(name)} is not one of {known}")


def __getattr__(name: str) -> Any:
    if name == "__all__":
        kinds = [kind.__name__ for kind in all_problems().values()]
        return [*kinds, "Constraints", "Hyperplane", "Problem", "named", "problem", "small_graphs"]
    module = _modules().get("serm" if name == "Hyperplane" else name.lower())
    if module is None or not hasattr(import_module(module), name):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(module), name)
