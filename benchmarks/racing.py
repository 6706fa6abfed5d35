"""Time one contender in a process of its own, and compare the contenders of one input."""

import math
import multiprocessing
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import psutil

# It calls its argument when its preparation is over, and returns its answer.
Contender = Callable[[Callable[[], None]], Any]
_REPEATS, _REPEAT_SECONDS = 5, 2


@dataclass
class Timing:
    seconds: float
    answer: Any = None  # None after a time-out or an error
    error: str = ""
    megabytes: float = 0


def _repeat(contender: Contender, pipe: Any) -> None:
    import resource

    starts: list[float] = []
    begun, before = time.perf_counter(), psutil.Process().memory_info().rss

    def ready() -> None:
        pipe.send("ready")
        starts.append(time.perf_counter())

    for _ in range(_REPEATS):
        try:
            answer = contender(ready)
        except Exception as error:
            pipe.send(Timing(0, error=str(error).splitlines()[0][:80]))
            break
        seconds = time.perf_counter() - starts[-1]
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 - before
        pipe.send(Timing(seconds, answer, megabytes=peak / 2**20))
        if time.perf_counter() - begun > _REPEAT_SECONDS:
            break
    pipe.send("done")


def timed(contender: Contender, limit: float) -> Timing:
    """The best of a few runs. A fork keeps the imports, and lets a native solver be stopped."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("fork").Process(target=_repeat, args=(contender, theirs))
    process.start()
    theirs.close()
    runs, message = [], None
    try:
        while ours.poll(limit + 0.05 if message == "ready" else None):
            if (message := ours.recv()) == "done":
                break
            runs += [message] * isinstance(message, Timing)
    except EOFError:
        runs.append(Timing(0, error="it crashed"))
    finally:
        process.kill()
        process.join()
    return min(runs, key=lambda run: run.seconds, default=Timing(limit))


@dataclass
class Race:
    """One input. `theirs` is the fastest right peer's time, else the limit; NaN if none ran."""

    name: str
    ours: Timing
    checking: float | None
    theirs: float
    winner: str = ""
    notes: list[str] = field(default_factory=list)

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours.seconds


def race(
    name: str, ours: Timing, checking: float | None, peers: dict[str, Contender], limit: float
) -> Race:
    """A peer is stopped once it can no longer be the fastest."""
    result, refusals = Race(name, ours, checking, limit), 0
    for peer, contender in peers.items():
        run = timed(contender, result.theirs)
        if run.error:
            refusals += 1
            result.notes.append(f"{peer} refused: {run.error}")
        elif run.answer == ours.answer and run.seconds < result.theirs:
            result.theirs, result.winner = run.seconds, peer
        elif run.answer not in (None, "unknown", ours.answer):
            result.notes.append(f"{peer} was wrong: {run.answer}")
    if peers and refusals == len(peers):
        result.theirs, result.winner = math.nan, "no peer ran"
    return result
