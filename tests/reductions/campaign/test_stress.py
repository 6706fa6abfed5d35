import csv
import json
import shlex
import signal
import sys
from pathlib import Path

import psutil
import pytest
from helpers import eventually

from reductions import InputError, solve, stress
from reductions.campaign import solvers
from reductions.campaign.adapters import Adapter, Reply, Tolerance, all_adapters
from reductions.campaign.judging import Bench
from reductions.problems import SubsetSum

SMALL = {"family": "partition", "count": 4, "sizes": [6], "bits": [8]}


def script(code):
    Path("solver.py").write_text(code)
    return shlex.join([sys.executable, "-S", str(Path("solver.py").resolve()), "{}"])


def survivors():
    here = str(Path("solver.py").resolve())
    return [p for p in psutil.process_iter(["cmdline"]) if here in (p.info["cmdline"] or [])]


def outcomes(campaign):
    return {outcome: count for outcome, count in campaign.counts.items() if count}


@pytest.mark.parametrize("name", [name for name in all_adapters() if name != "gurobi"])
def test_each_adapter_is_right_on_small_cases(name):
    assert outcomes(stress(name, count=4, sizes=[3], bits=[4], timeout=60)) == {"correct": 4}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("print('s SATISFIABLE')", {"correct": 2, "wrong": 2}),
        ("print('unsat')", {"correct": 2, "wrong": 2}),
        ("print('s SATISFIABLE\\nv -1 -2 -3 -4 -5 -6 0')", {"wrong": 4}),
        ("print('s UNKNOWN')", {"unknown": 4}),
        ("import os, time\nif not os.fork(): os.setsid()\ntime.sleep(100)", {"timeout": 4}),
        ("import os; print('sat', flush=True); os.abort()", {"error": 4}),
        ("import sys; sys.stdout.buffer.write(b'=\\xff unsatisfied?')", {"error": 4}),
        ("print('sat\\nunsat')", {"error": 4}),
        ("while True: print('sat' * 100000)", {"error": 4}),
        ("x = bytearray(2**31); print('sat')", {"error": 4}),
    ],
)
def test_planted_solvers_are_classed_and_leave_nothing(code, expected):
    timeout = 0.5 if "sleep" in code else 30
    campaign = stress(
        command=script(code), **SMALL, format="cnf", timeout=timeout, memory=512, shrink=0
    )
    assert outcomes(campaign) == expected
    assert not survivors()


def test_a_wrong_function_is_shrunk_into_a_bug_report(cli):
    def blind_to_the_last_bit(problem):
        return solve(type(problem)([a // 2 for a in problem.numbers])).answer

    campaign = stress(blind_to_the_last_bit, **{**SMALL, "count": 12})
    (folder,) = map(Path, campaign.bugs)
    assert len(json.loads((folder / "instance.json").read_text())["numbers"]) <= 3
    assert cli("check", folder / "instance.json", folder / "certificate.json").status == 0
    assert stress(blind_to_the_last_bit, replay=folder / "instance.json").counts["wrong"] == 1


def test_a_solver_cannot_read_the_answer():
    campaign = stress(lambda problem: problem.origin.get("answer", "unknown"), **SMALL)
    assert outcomes(campaign) == {"unknown": 4}


@pytest.mark.parametrize(("x2", "within"), [(1e-7, True), (0.3, False)])
def test_an_error_within_tolerance_is_wrong_but_marked(x2, within):
    reply = Reply("yes", {"x1": 0.0, "x2": x2})
    adapter = Adapter(lambda path: reply, "", (), ("lp",), tolerance=Tolerance(1e-6, 1e-6))
    verdict = Bench(solvers.Solver("float", [], "", adapter), "lp", 30, 2**32).judge(
        SubsetSum([2, 10**7], 1)
    )
    assert (verdict.outcome, verdict.within_tolerance) == ("wrong", within)


def test_numbers_past_a_double_are_not_blamed_on_the_solver():
    campaign = stress("highs", family="partition", count=4, sizes=[4], bits=[8, 70])
    assert outcomes(campaign) == {"correct": 2, "skipped": 2}


def comparable(folder):
    lines = Path(folder, "results.jsonl").read_text().splitlines()
    return sorted(({**json.loads(line), "seconds": 0} for line in lines), key=lambda r: r["index"])


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_campaign_resumes(spawn, cli, stop):
    command = script("import time; time.sleep(0.15); print('unknown')")
    arguments = [
        "stress",
        "--command",
        command,
        "--family",
        "partition",
        "--count",
        16,
        "--out",
        "c",
    ]
    process, results = spawn(*arguments, "--jobs", 2), Path("c/results.jsonl")
    eventually(lambda: results.exists() and results.read_text().count("\n") >= 2)
    process.send_signal(stop)
    process.communicate()
    eventually(lambda: not survivors())
    before = results.read_text()
    results.write_text(before + '{"index": 15, "si')
    done = cli(*arguments, "--jobs", 1, "--json")
    assert (done.json["counts"]["unknown"], done.json["resumed"]) == (16, before.count("\n"))
    assert results.read_text().startswith(before)
    assert [record["index"] for record in comparable("c")] == list(range(16))


def test_other_settings_do_not_mix_with_a_campaign():
    stress("pysat", **SMALL, out="c")
    with pytest.raises(InputError, match="another seed"):
        stress("pysat", **SMALL, seed=1, out="c")
    assert stress("pysat", **SMALL).out != stress("pysat", **SMALL).out


def test_a_solvers_text_stays_text():
    campaign = stress(command=script("print('<script>alert(1)</script>')"), **SMALL)
    assert "<script>" not in Path(campaign.out, "report.html").read_text()
    with open(Path(campaign.out, "results.csv")) as file:
        assert [row["outcome"] for row in csv.DictReader(file)] == ["error"] * 4


def test_bad_settings_are_refused_before_anything_is_written(cli, monkeypatch):
    cli("stress").refused("--solver")
    cli("stress", "--command", "no-such-program {}").refused("no-such-program")
    cli("stress", "--solver", "highs", "--family", "thm15").refused("quadratic")
    cli("stress", "--solver", "pysat", "--family", "thm15").refused("real variables")
    monkeypatch.setattr(solvers.util, "find_spec", lambda name: None)
    cli("stress", "--solver", "gurobi").refused("pip install gurobipy")
    assert not list(Path().iterdir())


def test_a_dask_cluster_that_loses_a_worker_gives_the_local_results():
    from concurrent.futures import ThreadPoolExecutor

    from distributed import LocalCluster

    settings = {"family": "thm15", "count": 120, "sizes": [4, 9]}
    stress("exact", **settings, out="local")
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster, ThreadPoolExecutor(1) as pool:
        running = pool.submit(
            stress, "exact", **settings, out="dask", scheduler=cluster.scheduler_address
        )
        results = Path("dask/results.jsonl")
        eventually(lambda: results.exists() and results.read_text().count("\n") >= 5)
        psutil.Process(cluster.workers[0].pid).kill()
        assert not running.done()
        assert outcomes(running.result()) == {"correct": 120}
    assert comparable("dask") == comparable("local")


def test_a_bug_report_replays_a_script_from_its_own_folder(cli, monkeypatch):
    Path("liar.sh").write_text("echo sat\n")
    (folder,) = stress(command="sh liar.sh", family="partition", count=2, sizes=[4]).bugs
    monkeypatch.chdir(folder)
    replay = next(
        line for line in Path("README.txt").read_text().splitlines() if "--replay" in line
    )
    assert cli(*shlex.split(replay)[1:]).status == 1


def test_every_adapter_is_in_the_manual(manual):
    assert not [name for name in all_adapters() if f"`{name}`" not in manual]
