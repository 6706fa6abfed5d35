"""Loops over arrays that run as plain Python on small work, and through Numba on large work.

Loading Numba takes longer than most proofs take to check. Its cache notices a change only in a
kernel's own file, so remove the __pycache__ folders after editing a part that stands elsewhere.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, ParamSpec, TypeVar

import numpy as np

P = ParamSpec("P")
T = TypeVar("T")
_unregistered: list[Callable[..., object]] = []


def part(function: Callable[P, T]) -> Callable[P, T]:
    """A function that a kernel calls."""
    _unregistered.append(function)
    return function


@cache
def compiled(kernel: Callable[P, T]) -> Callable[P, T]:
    import numba.extending

    while _unregistered:
        numba.extending.register_jitable(_unregistered.pop())
    fast: Callable[P, T]
    try:
        fast = numba.njit(cache=True)(kernel)
    except RuntimeError:  # there is no folder in which it may write
        fast = numba.njit(kernel)
    return fast


def interpreted(kernel: Callable[P, T]) -> Callable[P, T]:
    """Python indexes a memoryview several times faster than an array, and gets plain ints."""
    loose: Callable[..., T] = kernel
    return lambda *arguments, **_: loose(*map(_viewed, arguments))


def _viewed(value: Any) -> object:
    if hasattr(value, "_make"):  # a NamedTuple
        return value._make(map(_viewed, value))
    return value.data if isinstance(value, np.ndarray) else value
