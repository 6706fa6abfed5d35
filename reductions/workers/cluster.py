"""A Dask cluster. Each task still runs in a watched process, which Dask's worker forks."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from typing import TypeVar

from exact.errors import InputError

Task = TypeVar("Task")
Value = TypeVar("Value")


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            from dask.distributed import Client
        except ImportError:
            raise InputError(
                "--scheduler needs Dask: in the project's folder, pip install '.[dask]'"
            ) from None
        try:
            self._client = Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach the scheduler {address}: {error}") from None
        self.width: int = max(sum(self._client.nthreads().values()), 1)  # type: ignore[no-untyped-call]

    def close(self) -> None:
        self._client.close()  # type: ignore[no-untyped-call]

    def map(
        self, run: Callable[[Task], Value], tasks: Sequence[Task]
    ) -> Generator[tuple[int, Value]]:
        pool = self._client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        waiting = enumerate(tasks)
        running: dict[Future[Value], int] = {}
        while True:
            for position, task in islice(waiting, 3 * self.width - len(running)):
                running[pool.submit(run, task)] = position
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
