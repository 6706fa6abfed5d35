"""How the checker says no."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class Rejected(Exception):  # noqa: N818 (a verdict, not an error)
    """The certificate does not prove its answer. The message names the step that fails."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Rejected(otherwise)


def index(value: Any, count: int) -> int:
    require(type(value) is int and 0 <= value < count, "an index is out of range")
    return int(value)


@contextmanager
def reading(place: str) -> Iterator[None]:
    """Data of the wrong shape proves nothing either."""
    try:
        yield
    except Rejected as error:
        raise Rejected(f"{place}: {error}") from None
    except (
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        ArithmeticError,
        RecursionError,
    ) as error:
        raise Rejected(f"{place}: malformed ({type(error).__name__}: {error})") from None
