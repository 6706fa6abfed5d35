"""Bad input and rejected certificates, and a way to say where the fault arose."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """An argument, instance or file that cannot be used. The message gives the cause."""


class Rejected(Exception):  # noqa: N818 (a verdict, not an error)
    """The certificate does not prove its answer. The message names the step that fails."""


@contextmanager
def at(place: object) -> Iterator[None]:
    """Put `place` in front of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def quoted(value: object) -> str:
    """A user's value, short enough for a one-line message."""
    try:
        text = repr(value)
    except ValueError:  # Python refuses to print an int of thousands of digits
        return "a very large number"
    return text if len(text) <= 60 else text[:57] + "..."
