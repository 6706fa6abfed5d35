"""Stop a user's function that does not return."""

import ctypes
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Hang(BaseException):
    """Not an Exception, so that a user's `except Exception` cannot swallow it."""


def _ring(*_: object) -> None:
    raise Hang


@contextmanager
def watchdog() -> Iterator[Callable[[float], object]]:
    """Gives a function of seconds. Hang is raised in the block that long after its latest call."""
    if threading.current_thread() is threading.main_thread() and hasattr(signal, "setitimer"):
        handler = signal.signal(signal.SIGALRM, _ring)
        outer = signal.setitimer(signal.ITIMER_REAL, 0)
        try:
            yield lambda seconds: signal.setitimer(signal.ITIMER_REAL, seconds, 0.2)
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, handler)
            signal.setitimer(signal.ITIMER_REAL, *outer)
        return
    # Signals reach only the main thread, and Dask runs its tasks in others.
    target = ctypes.c_ulong(threading.get_ident()), ctypes.py_object(Hang)
    timers: list[threading.Timer] = []

    def cancel() -> None:
        while timers:
            timers.pop().cancel()

    def allow(seconds: float) -> None:
        cancel()
        timers.append(threading.Timer(seconds, ctypes.pythonapi.PyThreadState_SetAsyncExc, target))
        timers[0].start()

    try:
        yield allow
    finally:
        cancel()
