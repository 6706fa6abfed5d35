"""Only a reduction's own behaviour refutes it, and no ending of a process passes for success."""

import os
import signal
import time
from pathlib import Path

import psutil
import pytest
from helpers import eventually

from reductions import verify
from reductions.verifier import trial
from reductions.workers import board, worker
from reductions.workers.pool import Pool, run_one
from reductions.workers.worker import Stopped

TEMPLATE = """
import ctypes, os, time
from reductions import reduction
from reductions.problems import Partition, SubsetSum

@reduction(Partition, SubsetSum)
def mine(source):
    if source.numbers == [1, 2]:
        {}
    return SubsetSum([2 * a for a in source.numbers], sum(source.numbers))
"""


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(trial, "CALL_SECONDS", 0.5)
    monkeypatch.setattr(worker, "_GRACE", 0.5)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("while True: pass", "did not return"),
        ("time.sleep(10**6)", "did not return"),
        ("sum(range(10**18))", "did not return"),  # native code, which takes no signal
        ("os._exit(0)", "ended with status 0"),
        ("os.kill(os.getpid(), 15)", "SIGTERM"),
    ],
)
def test_a_call_that_never_returns_is_unknown_with_its_input(cli, impatient, line, cause):
    Path("mine.py").write_text(TEMPLATE.format(line))
    done = cli("verify", "mine.py")
    assert done.status == 3 and "unknown" in done.out
    assert cause in done.out and "the construction" in done.out and "[1, 2]" in done.out


def test_exiting_while_the_file_loads_is_bad_input(cli):
    Path("mine.py").write_text("import os\nos._exit(0)\n")
    cli("verify", "mine.py").refused("mine.py", "status 0")


@pytest.mark.parametrize("command", ["check", "show", "export", "reduce", "solve"])
def test_exiting_in_a_problems_file_is_never_success(spawn, command):
    Path("mine.py").write_text("import os\nos._exit(0)\n")
    Path("a.json").write_text('{"format": 1, "problem": "partition", "numbers": [1]}')
    rest = {"check": ["a.json"], "export": ["-o", "a.lp"], "reduce": ["--to=serm", "-o", "b.json"]}
    process = spawn(command, "a.json", *rest.get(command, []), "--using", "mine.py")
    assert "status 0" in "".join(process.communicate()) and process.returncode in (2, 3)


def test_a_pause_does_not_count_against_a_call():
    def paused(_):
        board.begin("a call", 0.5)
        parent = os.getpid()
        if not os.fork():
            os.kill(parent, signal.SIGSTOP)
            time.sleep(1.5)
            os.kill(parent, signal.SIGCONT)
            os._exit(0)
        time.sleep(0.1)
        return "done"

    assert run_one(paused, None) == "done"


def test_each_call_of_a_slow_map_has_its_own_time(impatient):
    slow = "mine.backward(lambda s, chosen: time.sleep(0.02 * (s.numbers == [0] * 5)) or chosen)"
    Path("mine.py").write_text(TEMPLATE.format("pass") + slow)
    assert verify("mine.py")[0].verdict == "holds"


def test_a_slow_construction_is_tried_on_the_same_cases(monkeypatch):
    Path("mine.py").write_text(TEMPLATE.format("time.sleep(float(os.environ['PAUSE']))"))
    seen = []
    for pause in ("0", "0.3"):
        monkeypatch.setenv("PAUSE", pause)
        seen.append(verify("mine.py")[0].seen)
    assert seen[0] == seen[1]


@pytest.mark.parametrize("whole_group", [True, False])
def test_a_signal_ends_the_run_with_no_verdict(spawn, whole_group):
    process = spawn("verify", "thm15.1", "--deep", "--jobs=1", start_new_session=True)
    parent = psutil.Process(process.pid)
    eventually(lambda: any(child.cpu_times().user > 0.5 for child in parent.children()))
    (os.killpg if whole_group else os.kill)(process.pid, signal.SIGTERM)
    assert (process.communicate()[0], process.returncode) == ("", 143)


def test_the_other_tasks_go_on_after_one_dies():
    with Pool(lambda n: n * n if n != 2 else os._exit(7), jobs=2) as pool:
        results = dict(pool.map(range(5)))
    assert results == {0: 0, 1: 1, 2: Stopped("the process ended with status 7"), 3: 9, 4: 16}
