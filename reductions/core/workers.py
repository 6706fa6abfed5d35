"""The one way to run work in parallel: local processes, or a Dask cluster."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from exact.errors import InputError

Task = TypeVar("Task")
Value = TypeVar("Value")
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def python_running(module: str) -> list[str]:
    """A command like `python -m`, but with our own path. A user's folder may hold an exact.py."""
    code = f"import sys; sys.path[:] = {list(map(str, sys.path))!r}; import runpy; "
    return [sys.executable, "-P", "-c", code + f"runpy.run_module({module!r}, run_name='__main__')"]


def follow(parent: int) -> None:
    """A worker ends when its parent does, even after a kill."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _local(jobs: int) -> Iterator[tuple[Executor, int]]:
    import loky

    pool = loky.ProcessPoolExecutor(
        jobs, initializer=follow, initargs=(os.getpid(),), env=ONE_THREAD
    )
    try:
        yield pool, jobs
    finally:
        pool.shutdown(kill_workers=True)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from dask.distributed import Client
    except ImportError:
        raise InputError(
            "--scheduler needs Dask: in the project's folder, pip install '.[dask]'"
        ) from None
    try:
        client = Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach the scheduler {address}: {error}") from None
    with client:
        yield client.get_executor(pure=False), max(sum(client.nthreads().values()), 2)  # type: ignore[no-untyped-call]


def parallel_map(
    function: Callable[[Task], Value],
    tasks: Sequence[Task],
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Iterator[tuple[int, Value]]:
    """(position, result) pairs, as they finish. With no `jobs`, every core is used."""
    if jobs is not None and jobs < 1:
        raise InputError("--jobs must be at least 1")
    jobs = min(jobs or os.cpu_count() or 1, len(tasks))
    if scheduler is None and jobs <= 1:
        results: Iterator[tuple[int, Value]] = enumerate(map(function, tasks))
    else:
        results = _pooled(function, tasks, jobs, scheduler)
    terminal = sys.stderr is not None and sys.stderr.isatty()
    try:
        for done, result in enumerate(results, 1):
            if terminal:
                print(f"\r{done}/{len(tasks)}", end="", file=sys.stderr, flush=True)
            yield result
    finally:
        if terminal:
            print("\r\033[K", end="", file=sys.stderr, flush=True)


def _pooled(
    function: Callable[[Task], Value], tasks: Sequence[Task], jobs: int, scheduler: str | None
) -> Iterator[tuple[int, Value]]:
    with _local(jobs) if scheduler is None else _cluster(scheduler) as (pool, width):
        waiting = enumerate(tasks)
        running: dict[Future[Value], int] = {}
        while True:
            for position, task in islice(waiting, 3 * width - len(running)):
                running[pool.submit(function, task)] = position
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
