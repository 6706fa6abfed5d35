"""One forked process that runs tasks, and the means to tell when it has stalled or died."""

import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any, NoReturn

from exact import budget
from exact.errors import InputError, Rejected
from reductions.workers import board
from reductions.workers.board import Board, Overran

TICK = 0.1  # seconds between looks at a worker
_GRACE = 3.0  # seconds for a call to give way, before its process is killed


@dataclass
class Stopped:
    """What stands in for a task's value when its process did not give one."""

    cause: str
    input: str = ""
    timed_out: bool = False


def follow(parent: int) -> None:
    """A process ends when its parent does, even after a kill."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _overrun(*_: object) -> None:
    if board.own is not None and board.own.is_flagged():
        raise Overran


def _serve(function: Callable[[Any], object], pipe: Connection, own: Board) -> NoReturn:
    """Signals from outside are for the supervisor. They must never look like a task's failure."""
    try:
        board.own = own
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.signal(signal.SIGUSR1, _overrun)
        signal.signal(signal.SIGUSR2, lambda *_: budget.interrupt())
        with suppress(OSError):  # what a user's code prints must not mix with the results
            os.dup2(2, 1)
        sys.stdout = sys.stderr
        follow(os.getppid())
        while True:
            task = pipe.recv()
            try:
                outcome = function(task)
            except Overran:
                outcome = _stalled(own)
            except (InputError, Rejected, OSError, MemoryError, RecursionError) as error:
                outcome = error
            except BaseException:
                outcome = RuntimeError(traceback.format_exc())
            own.clear()
            pipe.send(outcome)
    finally:
        os._exit(1)


def _stalled(own: Board) -> Stopped:
    call = own.call()
    return Stopped(f"{call.what} did not return within {call.seconds:g} s", own.input())


class Worker:
    def __init__(self, function: Callable[[Any], object], group: Hashable) -> None:
        self.group, self.board = group, Board()
        self.pipe, theirs = multiprocessing.Pipe()
        for stream in (sys.stdout, sys.stderr):
            with suppress(AttributeError, OSError, ValueError):
                stream.flush()
        self.pid = os.fork()
        if not self.pid:
            self.pipe.close()
            _serve(function, theirs, self.board)
        theirs.close()
        self.alive = True
        self._looked = time.monotonic()
        self._call = self.board.call()
        self._cpu: float | None = None  # when the call was first seen to last
        self._asleep = 0.0

    def receive(self) -> Any:
        """The task's value, once `pipe` is ready. A task's error is raised here."""
        try:
            outcome = self.pipe.recv()
        except (EOFError, ConnectionError):
            return self._died()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _died(self) -> Stopped:
        status = self.kill()
        how = f"by {signal.Signals(-status).name}" if status < 0 else f"with status {status}"
        what = self.board.call().what
        during = f" during {what}" if what else ""
        return Stopped(f"the process ended {how}{during}", self.board.input())

    def look(self) -> Stopped | None:
        """Interrupt a call that has overrun, and kill the process if that does not help."""
        now = time.monotonic()
        if now > self.board.deadline():
            self.kill()
            return Stopped("time ran out", timed_out=True)
        if now - self._looked < TICK:
            return None
        self._looked, call = now, self.board.call()
        if call != self._call or call.seconds == float("inf"):
            self._call, self._cpu, self._asleep = call, None, 0.0
            return None
        used = self._own_seconds()
        if used > call.seconds + _GRACE:
            self.kill()
            return _stalled(self.board)
        if used > call.seconds:
            self.board.flag(call)
            os.kill(self.pid, signal.SIGUSR1)
        return None

    def _own_seconds(self) -> float:
        """Running and sleeping count. Waiting for a busy processor, and a pause, do not."""
        import psutil

        process = psutil.Process(self.pid)
        times = process.cpu_times()
        cpu = float(times.user + times.system)
        if self._cpu is None:
            self._cpu = cpu
        if process.status() in (psutil.STATUS_SLEEPING, psutil.STATUS_ZOMBIE):
            self._asleep += TICK
        return max(cpu - self._cpu, self._asleep)

    def wind_up(self) -> None:
        """Ask the task to end with what it has."""
        os.kill(self.pid, signal.SIGUSR2)

    def kill(self) -> int:
        """Returns the exit status, or minus the signal that ended it."""
        if not self.alive:
            return 0
        self.alive = False
        self.pipe.close()
        os.kill(self.pid, signal.SIGKILL)
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
