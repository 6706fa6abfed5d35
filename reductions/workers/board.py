"""What a worker tells its supervisor through shared memory: what it is doing, and on what.

The supervisor can read this even after the worker has crashed. Outside a worker nothing happens.
"""

import math
import mmap
import struct
from collections.abc import Callable
from typing import NamedTuple

_CALL = struct.Struct("Qd64s")  # a count of the calls, the seconds allowed, and what it is
_DEADLINE = struct.Struct("d")
_FLAGGED = struct.Struct("Q")  # the call that the supervisor has found too long
_LENGTH = struct.Struct("I")
_KEEPS_AT = _CALL.size  # one byte
_DEADLINE_AT = _KEEPS_AT + 1
_FLAGGED_AT = _DEADLINE_AT + _DEADLINE.size
_INPUT_AT = _FLAGGED_AT + _FLAGGED.size
_INPUT_BYTES = 2**16


class Overran(BaseException):
    """Raised inside a call that takes too long. A user's `except Exception` cannot swallow it."""


class Call(NamedTuple):
    number: int
    seconds: float
    what: str


class Board:
    def __init__(self) -> None:
        self._memory = mmap.mmap(-1, _INPUT_AT + _LENGTH.size + _INPUT_BYTES)
        self._calls = 0
        self.clear()

    def clear(self) -> None:
        self.begin("", math.inf)
        self.set_deadline(math.inf)
        self.set_input("")
        self.set_keeps(False)

    def begin(self, what: str, seconds: float) -> None:
        self._calls += 1
        _CALL.pack_into(self._memory, 0, self._calls, seconds, what.encode())

    def call(self) -> Call:
        number, seconds, what = _CALL.unpack_from(self._memory)
        return Call(number, seconds, what.rstrip(b"\0").decode(errors="ignore"))

    def set_deadline(self, moment: float) -> None:
        _DEADLINE.pack_into(self._memory, _DEADLINE_AT, moment)

    def deadline(self) -> float:
        return float(_DEADLINE.unpack_from(self._memory, _DEADLINE_AT)[0])

    def set_keeps(self, keeps: bool) -> None:
        self._memory[_KEEPS_AT] = keeps

    def keeps(self) -> bool:
        return bool(self._memory[_KEEPS_AT])

    def flag(self, call: Call) -> None:
        _FLAGGED.pack_into(self._memory, _FLAGGED_AT, call.number)

    def is_flagged(self) -> bool:
        return bool(_FLAGGED.unpack_from(self._memory, _FLAGGED_AT)[0] == self._calls)

    def set_input(self, text: str) -> None:
        data = text.encode()[:_INPUT_BYTES]
        start = _INPUT_AT + _LENGTH.size
        self._memory[start : start + len(data)] = data
        _LENGTH.pack_into(self._memory, _INPUT_AT, len(data))

    def input(self) -> str:
        (length,) = _LENGTH.unpack_from(self._memory, _INPUT_AT)
        start = _INPUT_AT + _LENGTH.size
        return self._memory[start : start + length].decode(errors="ignore")


own: Board | None = None  # set in a worker


def begin(what: str, seconds: float = math.inf) -> None:
    """The work from here to the next `begin` may use this many seconds of its own."""
    if own is not None:
        own.begin(what, seconds)


def working_on(describe: Callable[[], str]) -> None:
    if own is not None:
        own.set_input(describe())


def keep_on_interrupt() -> None:
    """Ctrl-C is to end the task's searches early, so that it can return what it has."""
    if own is not None:
        own.set_keeps(True)


def end_at(moment: float) -> None:
    """Have the worker killed when `time.monotonic` passes this."""
    if own is not None:
        own.set_deadline(moment)
