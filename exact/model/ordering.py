"""One order for names of any type, the same in every run."""

from collections.abc import Iterable
from typing import TypeVar

import numpy as np

T = TypeVar("T")


def in_order(values: Iterable[T]) -> list[T]:
    """Whole numbers first, and then the rest by their spelling. Stored proofs rest on this order.

    >>> in_order([frozenset("ba"), "x", 10, 9]) == [9, 10, "x", frozenset("ab")]
    True
    """
    return sorted(values, key=_rank)


def _rank(value: object) -> tuple[int, int, str]:
    if isinstance(value, int | np.integer):
        return 0, int(value), ""
    return 1, 0, _spelling(value)


def _spelling(value: object) -> str:
    """repr, but with the members of a set in order, and NumPy's scalars as Python's."""
    if isinstance(value, np.generic):
        return repr(value.item())
    if isinstance(value, set | frozenset):
        members = in_order(value)
        if all(type(member) is int for member in members):
            return repr(frozenset(members))  # whole numbers hash alike in every run
        return "frozenset({" + ", ".join(map(_spelling, members)) + "})"
    if isinstance(value, tuple):
        return "(" + ", ".join(map(_spelling, value)) + (",)" if len(value) == 1 else ")")
    return repr(value)
