"""Run tasks in workers. A task that stalls or dies gives `Stopped`, and the rest go on."""

import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Hashable, Iterator, Sequence
from contextlib import closing
from functools import partial
from multiprocessing.connection import wait
from typing import Generic, Self, TypeVar
from uuid import UUID, uuid4

from exact.errors import InputError
from reductions.workers.worker import TICK, Stopped, Worker

Task = TypeVar("Task")
Value = TypeVar("Value")
_WIND_UP_SECONDS = 20


class Pool(Generic[Task, Value]):
    """Workers inherit `function` by a fork, so only tasks and values need to be pickled.

    A process serves the tasks of one `group` only, so that users' files cannot affect each other.
    With no `jobs`, every core is used.
    """

    def __init__(
        self,
        function: Callable[[Task], Value],
        jobs: int | None = None,
        scheduler: str | None = None,
        group: Callable[[Task], Hashable] = lambda _: None,
    ) -> None:
        if jobs is not None and jobs < 1:
            raise InputError("--jobs must be at least 1")
        if jobs is not None and jobs > 1 and scheduler is not None:
            raise InputError("--jobs has no effect with --scheduler, which uses the whole cluster")
        self.function, self.group = function, group
        self._idle: list[Worker] = []
        self._busy: dict[Worker, int] = {}
        self._cluster, self._id = None, uuid4()
        if scheduler is not None:
            from reductions.workers.cluster import Cluster

            self._cluster = Cluster(scheduler)
        self.width = self._cluster.width if self._cluster else jobs or _cores()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for worker in [*self._idle, *self._busy]:
            worker.kill()
        if self._cluster is not None:
            self._cluster.close()

    def map(self, tasks: Sequence[Task]) -> Generator[tuple[int, Value | Stopped]]:
        """(position, value) pairs, as they finish. Closing this abandons the rest."""
        if self._cluster is not None:
            results = self._cluster.map(
                partial(_resident, self._id, self.function, self.group), tasks
            )
        else:
            results = self._local(tasks)
        terminal = len(tasks) > 1 and sys.stderr is not None and sys.stderr.isatty()
        with closing(results):
            try:
                for done, result in enumerate(results, 1):
                    if terminal:
                        print(f"\r{done}/{len(tasks)}", end="", file=sys.stderr, flush=True)
                    yield result
            finally:
                if terminal:
                    print("\r\033[K", end="", file=sys.stderr, flush=True)

    def _local(self, tasks: Sequence[Task]) -> Generator[tuple[int, Value | Stopped]]:
        if not hasattr(os, "fork"):
            yield from enumerate(map(self.function, tasks))
            return
        waiting = deque(enumerate(tasks))
        try:
            while waiting or self._busy:
                while waiting and len(self._busy) < self.width:
                    position, task = waiting.popleft()
                    worker = self._worker_for(task)
                    self._busy[worker] = position
                    worker.pipe.send(task)
                yield from self._finished()
        finally:
            while self._busy:
                self._busy.popitem()[0].kill()

    def _worker_for(self, task: Task) -> Worker:
        group = self.group(task)
        for worker in self._idle:
            if worker.group == group:
                self._idle.remove(worker)
                return worker
        if len(self._idle) + len(self._busy) >= self.width:
            self._idle.pop(0).kill()
        return Worker(self.function, group)

    def _finished(self) -> Iterator[tuple[int, Value | Stopped]]:
        ready = wait([worker.pipe for worker in self._busy], TICK)
        for worker in list(self._busy):
            if worker.pipe in ready:
                outcome = worker.receive()
            elif (outcome := worker.look()) is None:
                continue
            if worker.alive:
                self._idle.append(worker)
            yield self._busy.pop(worker), outcome


_residents = threading.local()


def _resident(
    owner: UUID, function: Callable[[Task], Value], group: Callable[[Task], Hashable], task: Task
) -> Value | Stopped:
    """On a cluster, each thread keeps one local worker, whose imports then stay loaded."""
    if getattr(_residents, "owner", None) != owner:
        if hasattr(_residents, "pool"):
            _residents.pool.close()
        _residents.owner, _residents.pool = owner, Pool(function, 1, group=group)
    pool: Pool[Task, Value] = _residents.pool
    ((_, value),) = pool.map([task])
    return value


def _cores() -> int:
    import loky

    return int(loky.cpu_count())


def run_one(function: Callable[[Task], Value], task: Task) -> Value | Stopped:
    """A first Ctrl-C lets the task wind up, if it has asked for that."""
    if not hasattr(os, "fork"):
        return function(task)
    worker, patience = Worker(lambda _: function(task), None), None
    try:
        worker.pipe.send(None)
        while patience is None or time.monotonic() < patience:
            try:
                if worker.pipe.poll(TICK):
                    value: Value | Stopped = worker.receive()
                    return value
                if stopped := worker.look():
                    return stopped
            except KeyboardInterrupt:
                if patience is not None or not (worker.alive and worker.board.keeps()):
                    raise
                worker.wind_up()
                patience = time.monotonic() + _WIND_UP_SECONDS
        raise KeyboardInterrupt
    finally:
        worker.kill()


def parallel_map(
    function: Callable[[Task], Value],
    tasks: Sequence[Task],
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Iterator[tuple[int, Value]]:
    """For our own code, where a task that is stopped is an error."""
    with Pool(function, jobs, scheduler) as pool:
        for position, value in pool.map(tasks):
            if isinstance(value, Stopped):
                raise OSError(value.cause)
            yield position, value
