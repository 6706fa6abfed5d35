import gc
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
# As in the command. With a worker on each core, spare threads only get in the way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(100_000)  # as in the command too


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since some tests mostly wait."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture
def published():
    """Public files with known answers. They are not part of the project."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the published data is not beside this checkout")
    return folder


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def shorter_search(monkeypatch):
    """For a right reduction, which always uses up the whole of its search."""
    from reductions.verification import tasks

    monkeypatch.setattr(tasks, "USUAL", tasks.USUAL.times(1 / 4))
    monkeypatch.setattr(tasks, "BUILT_IN", tasks.BUILT_IN.times(1 / 3))


class Finished:
    def __init__(self, status, out, err):
        self.status, self.out, self.err = status, out, err

    @property
    def json(self):
        return json.loads(self.out)

    def refused(self, *words):
        assert self.status == 2, self.out + self.err
        assert len(self.err.splitlines()) == 1, self.err
        assert all(word in self.err for word in words), self.err


@pytest.fixture
def cli(monkeypatch, capsys):
    """Run a command in this process."""
    import signal

    from reductions.cli import main

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["reductions", *map(str, arguments)])
        handler = signal.getsignal(signal.SIGTERM)
        with pytest.raises(SystemExit) as stop:
            main()
        signal.signal(signal.SIGTERM, handler)
        return Finished(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def spawn():
    """Start a command in its own process."""
    started = []

    def start(*arguments, **options):
        command = [sys.executable, "-m", "reductions", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        # A test run in the background ignores Ctrl-C, and its children would inherit that.
        options.setdefault("preexec_fn", lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        started.append(subprocess.Popen(command, **pipes, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


@pytest.fixture(scope="session")
def manual():
    return "\n".join(page.read_text() for page in sorted((ROOT / "docs").glob("*.md")))
