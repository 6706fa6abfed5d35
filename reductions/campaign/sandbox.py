"""Run one solver in its own process group, under limits on time, memory and output.

A small server forks each run, so that a solver's imports are paid once. It has no threads, which
makes forking safe, and it cleans up whenever its input closes, even if the campaign was killed.
This limits accidents. It is no defence against a hostile program.
"""

import atexit
import ctypes
import os
import pickle
import select
import signal
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any

from reductions.workers.interpreters import ONE_THREAD, python_running

OUTPUT_BYTES = 16 * 2**20
_FILE_BYTES = 256 * 2**20  # of a result or a proof; a longer one is not read
_WEIGHING_SECONDS = 0.1


@dataclass
class Job:
    filename: str
    text: str
    seconds: float
    memory: int  # bytes
    command: list[str] | None = None  # {} stands for the file; it may write {result} and {proof}
    function: bytes = b""  # pickled; it takes the file's path
    preload: tuple[str, ...] = ()
    paths: list[str] = field(default_factory=lambda: list(sys.path))


@dataclass
class Run:
    stopped: str  # "timeout", "flood", "memory" or ""
    status: int  # negative for a signal
    seconds: float
    output: str
    value: bytes | None  # what the function returned, pickled
    result: str = ""
    proof: bytes | None = None


_servers = threading.local()


def _stop(server: "subprocess.Popen[bytes]") -> None:
    assert server.stdin and server.stdout
    with suppress(OSError):
        server.stdin.close()
    server.stdout.close()
    server.wait()


def run(job: Job) -> Run:
    server = getattr(_servers, "mine", None)
    if server is None or server.poll() is not None:
        server = _servers.mine = subprocess.Popen(
            python_running(__name__),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **ONE_THREAD},
            start_new_session=True,
        )
        atexit.register(_stop, server)
    assert server.stdin and server.stdout
    try:
        pickle.dump((os.getcwd(), dict(os.environ), vars(job)), server.stdin)
        server.stdin.flush()
        return Run(**pickle.load(server.stdout))
    except (EOFError, BrokenPipeError):
        _stop(server)
        return Run("", -signal.SIGKILL, 0.0, "", None)
    except BaseException:
        _stop(server)
        raise


def _child(job: Job, folder: Path, pipe: int) -> None:
    import resource

    os.setsid()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(pipe, 1)
    os.dup2(pipe, 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    path = str(folder / job.filename)
    if job.command is not None:
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        words = [word.replace("{}", path) for word in job.command]
        for name in ("result", "proof"):
            words = [word.replace(f"{{{name}}}", str(folder / name)) for word in words]
        os.execvp(words[0], words)
    with suppress(ValueError):  # the limit is lower already
        resource.setrlimit(resource.RLIMIT_DATA, (job.memory, job.memory))
    (folder / "value").write_bytes(pickle.dumps(pickle.loads(job.function)(path)))


def _sweep(group: int) -> int:
    """Kill the run and all that it started, even in other groups. Returns its exit status."""
    import psutil

    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGKILL)
    with suppress(ProcessLookupError):
        os.kill(group, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(group, 0)[1])
    with suppress(ChildProcessError):
        while True:
            os.waitpid(-1, os.WNOHANG)
            for stray in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    stray.kill()
    return status


def _resident_bytes() -> int:
    """A program is weighed and has no rlimit, since sanitisers reserve terabytes at the start."""
    import psutil

    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def _watch(pid: int, pipe: int, job: Job) -> tuple[str, bytes]:
    output, deadline, sources = bytearray(), time.monotonic() + job.seconds, [0, pipe]
    weighed = time.monotonic()
    while len(output) <= OUTPUT_BYTES:
        ended = os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        ready = select.select(sources, [], [], 0 if ended else 0.02 if pipe in sources else 0.001)[
            0
        ]
        if 0 in ready:
            raise SystemExit  # the campaign is gone
        if ready:
            output += (chunk := os.read(pipe, 2**16))
            sources = sources if chunk else [0]
        elif ended:
            return "", bytes(output)
        if time.monotonic() > deadline:
            return "" if ended else "timeout", bytes(output)
        if job.command is not None and time.monotonic() > weighed + _WEIGHING_SECONDS:
            weighed = time.monotonic()
            if _resident_bytes() > job.memory:
                return "memory", b""
    return "flood", b""


def _written(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() and path.stat().st_size <= _FILE_BYTES else None


def _perform(job: Job) -> Run:
    with tempfile.TemporaryDirectory(prefix="reductions-", ignore_cleanup_errors=True) as name:
        folder, (reader, writer) = Path(name), os.pipe()
        (folder / job.filename).write_text(job.text)
        start = time.monotonic()
        if not (pid := os.fork()):
            code = 1
            try:
                _child(job, folder, writer)
                code = 0
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(code)
        os.close(writer)
        try:
            stopped, output = _watch(pid, reader, job)
            seconds = time.monotonic() - start
        finally:
            status = _sweep(pid)
            os.close(reader)
        value = (
            (folder / "value").read_bytes() if (folder / "value").exists() and not status else None
        )
        text, proof = output.decode(errors="replace"), _written(folder / "proof")
        result = (_written(folder / "result") or b"").decode(errors="replace")
        return Run(stopped, status, seconds, text, value, result, proof)


def _serve() -> None:
    replies: Any = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a solver's banner must not reach the campaign as a reply
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(36, 1, 0, 0, 0)  # PR_SET_CHILD_SUBREAPER: orphans come to us
    threads = {key: value for key, value in os.environ.items() if key.endswith("_NUM_THREADS")}
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            folder, environment, fields = pickle.load(sys.stdin.buffer)
            job = Job(**fields)
            os.chdir(folder)
            os.environ.update(environment | threads)
            sys.path[:] = job.paths
            for module in job.preload:
                with suppress(Exception):  # the run itself will report it
                    import_module(module)
            pickle.dump(vars(_perform(job)), replies)
            replies.flush()


if __name__ == "__main__":
    _serve()
