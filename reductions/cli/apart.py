"""Work in a child process, so that Ctrl-C and a deadline stop it even inside native code."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import TypeVar

from exact.errors import InputError
from reductions.core.workers import follow

T = TypeVar("T")
_FORKS = hasattr(os, "fork")


def end_in(seconds: float) -> None:
    """From inside the work: have the kernel end it then. 0 takes that back."""
    if _FORKS:
        signal.setitimer(signal.ITIMER_REAL, min(seconds, 1e8))


def _child(work: Callable[[], object], pipe: Connection, parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    sys.stdout = sys.stderr  # a user's prints must not mix with the result
    follow(parent)
    try:
        pipe.send(work())
    except (InputError, OSError, MemoryError) as error:
        pipe.send(error)


def apart(work: Callable[[], T]) -> T | None:
    """None if the time given to `end_in` ran out."""
    if not _FORKS:
        return work()
    ours, theirs = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(
        target=_child, args=(work, theirs, os.getpid())
    )
    child.start()
    try:
        theirs.close()
        result: T | Exception = ours.recv()
    except EOFError:
        child.join()
        if child.exitcode == -signal.SIGALRM:
            return None
        cause = "; it may have run out of memory" * (child.exitcode != 1)
        raise OSError(f"the solver's process ended with status {child.exitcode}{cause}") from None
    finally:
        child.kill()
        child.join()
    if isinstance(result, Exception):
        raise result
    return result
