"""Find what is built in by its file, so that adding a thing edits no list."""

import pkgutil
from collections.abc import Iterable
from importlib import import_module
from types import ModuleType
from typing import TypeVar

T = TypeVar("T")


def modules_in(package: str) -> list[pkgutil.ModuleInfo]:
    """In alphabetical order, without loading them."""
    return list(pkgutil.iter_modules(import_module(package).__path__, f"{package}."))


def load_all(package: str) -> list[ModuleType]:
    return [import_module(module.name) for module in modules_in(package)]


def by_name(named: Iterable[tuple[str, T]]) -> dict[str, T]:
    """A file may import another's thing, but two things cannot share a name."""
    found: dict[str, T] = {}
    for name, thing in named:
        if found.setdefault(name, thing) is not thing:
            raise RuntimeError(f"two built-in things are both named {name}")
    return found
