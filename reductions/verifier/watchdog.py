"""Stop a user's function that does not return."""

import ctypes
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Hang(BaseException):
    """Not an Exception, so that a user's `except Exception` cannot swallow it."""


def _ring(*_: object) -> None:
    raise Hang


@contextmanager
def watchdog(seconds: float) -> Iterator[None]:
    """Raise Hang inside the block once `seconds` have passed."""
    if threading.current_thread() is threading.main_thread() and hasattr(signal, "setitimer"):
        handler = signal.signal(signal.SIGALRM, _ring)
        outer = signal.setitimer(signal.ITIMER_REAL, seconds, 0.2)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, handler)
            signal.setitimer(signal.ITIMER_REAL, *outer)
        return
    # Signals reach only the main thread, and Dask runs its tasks in others.
    target = ctypes.c_ulong(threading.get_ident()), ctypes.py_object(Hang)
    timer = threading.Timer(seconds, ctypes.pythonapi.PyThreadState_SetAsyncExc, target)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
