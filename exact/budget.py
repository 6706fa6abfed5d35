"""Limits on time and work. Every long loop calls `spend`, and the answer becomes `unknown`."""

import math
import time
from contextvars import ContextVar


class Undecided(Exception):  # noqa: N818 (an answer, not an error)
    """No exact answer is coming. The message says why."""


class Budget:
    """In force inside `with`, along with any outer ones. It can be entered again for what is left.

    A unit of work is about one SAT conflict. Unlike time, it runs out repeatably.
    """

    def __init__(self, seconds: float | None = None, work: float = math.inf) -> None:
        self.deadline = math.inf if seconds is None else time.monotonic() + seconds
        self.work = work

    def run_out(self) -> None:
        raise Undecided("the work budget ran out")

    def __enter__(self) -> None:
        self._token = _current.set((*_current.get(), self))

    def __exit__(self, *_: object) -> None:
        _current.reset(self._token)


_current: ContextVar[tuple[Budget, ...]] = ContextVar("budgets", default=())


_interrupted = False


def interrupt() -> None:
    """For a process that is to end: every search stops at its next step, and keeps what it has."""
    global _interrupted
    _interrupted = True


def carry_on() -> None:
    """After an interrupted search, so that what it found can still be checked."""
    global _interrupted
    _interrupted = False


def seconds_left() -> float:
    return min((each.deadline for each in _current.get()), default=math.inf) - time.monotonic()


def spend(work: float = 1) -> None:
    if _interrupted:
        raise Undecided("interrupted")
    for each in _current.get():
        each.work -= work
        if each.work < 0:
            each.run_out()
        if each.deadline < math.inf and time.monotonic() > each.deadline:
            raise Undecided("time ran out")
