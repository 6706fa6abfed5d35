"""Limits on time and work. Every long loop calls `spend`, and the answer becomes `unknown`."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


class Undecided(Exception):  # noqa: N818 (an answer, not an error)
    """No exact answer is coming. The message says why."""


@dataclass
class _Budget:
    deadline: float = math.inf
    work: float = math.inf


_current: ContextVar[tuple[_Budget, ...]] = ContextVar("budget", default=())


@contextmanager
def budget(seconds: float | None = None, work: float = math.inf) -> Iterator[None]:
    """A unit of work is about one SAT conflict. Unlike time, it runs out repeatably."""
    deadline = math.inf if seconds is None else time.monotonic() + seconds
    token = _current.set((*_current.get(), _Budget(deadline, work)))
    try:
        yield
    finally:
        _current.reset(token)


def seconds_left() -> float:
    return min((each.deadline for each in _current.get()), default=math.inf) - time.monotonic()


def spend(work: float = 1) -> None:
    for each in _current.get():
        each.work -= work
        if each.work < 0:
            raise Undecided("the work budget ran out")
        if time.monotonic() > each.deadline:
            raise Undecided("time ran out")
