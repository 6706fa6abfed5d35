"""Ctrl-C, time-outs, kills and full disks."""

import os
import resource
import signal
import subprocess
import sys
from itertools import combinations
from pathlib import Path
from random import Random

import psutil
import pytest
from helpers import eventually

from reductions import generate, save
from reductions.core.files import write
from reductions.problems import Sat


def pigeons(holes):
    """No SAT solver refutes this in a lifetime."""
    nests = [list(range(p * holes + 1, (p + 1) * holes + 1)) for p in range(holes + 1)]
    apart = [[-u, -v] for a, b in combinations(nests, 2) for u, v in zip(a, b)]
    return Sat(holes * (holes + 1), nests + apart)


def noise():
    from reductions.problems import Serm

    rng = Random(0)
    return Serm(
        ([rng.randint(-99, 99) for _ in range(8)], rng.choice([1, -1]), 1) for _ in range(400)
    )


def unsplittable():
    """Too many bits to have a split, and too many numbers to show that in under a minute."""
    rng = Random(0)
    numbers = [rng.getrandbits(90) for _ in range(64)]
    numbers[0] += sum(numbers) % 2
    return generate("thm15", numbers=numbers)


ENDLESS = {
    "sat": (lambda: pigeons(20), []),
    "halves": (unsplittable, []),
    "branching": (lambda: generate("thm15", size=36, answer="no"), ["--route=branch"]),
    "least error": (noise, ["--min-errors"]),
}


def busy(process, seconds):
    family = [parent := psutil.Process(process.pid), *parent.children(recursive=True)]
    return sum(each.cpu_times().user for each in family) > seconds


@pytest.mark.parametrize("kind", ENDLESS)
def test_a_time_out_gives_unknown(cli, kind):
    build, options = ENDLESS[kind]
    save(build(), "hard.json")
    done = cli("solve", "hard.json", *options, "--timeout=0.2", "--json")
    assert (done.status, done.json["answer"], done.json["reason"]) == (3, "unknown", "time ran out")


@pytest.mark.parametrize("kind", ["sat", "halves", "branching", "verify"])
def test_ctrl_c(spawn, kind):
    if kind == "verify":
        process = spawn("verify", "--deep", "--jobs=2", "--report=out.html", start_new_session=True)
    else:
        save(ENDLESS[kind][0](), "hard.json")
        arguments = ["solve", "hard.json", *ENDLESS[kind][1], "--certificate=out"]
        process = spawn(*arguments, start_new_session=True)
    eventually(lambda: busy(process, 4 if kind == "verify" else 1))
    children = psutil.Process(process.pid).children(recursive=True)
    os.killpg(process.pid, signal.SIGINT)  # as a terminal does
    _, said = process.communicate(timeout=60)
    assert (process.returncode, said.strip()) == (130, "reductions: interrupted")
    assert not list(Path().glob("out*"))
    eventually(lambda: not any(c.is_running() and c.status() != "zombie" for c in children))


def test_a_full_disk_leaves_the_old_file(spawn):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    Path("hard.json").write_text("precious")
    process = spawn("generate", "thm15", "--size=30", "-o", "hard.json", preexec_fn=little_room)
    assert "cannot write" in process.communicate()[1] and process.returncode == 2
    assert os.listdir() == ["hard.json"] and Path("hard.json").read_text() == "precious"


def test_a_kill_while_writing_leaves_the_old_file(monkeypatch):
    Path("file").write_text("precious")
    seen = []
    monkeypatch.setattr(os, "fsync", lambda _: seen.append(Path("file").read_text()))
    write("file", "new")
    assert (seen, Path("file").read_text()) == (["precious"], "new")


def test_an_input_is_never_overwritten(cli):
    save(generate("partition"), "list.json")
    before = Path("list.json").read_text()
    cli("solve", "list.json", "--certificate", "./list.json").refused("input")
    cli("reduce", "list.json", "--to", "serm", "-o", "list.json").refused("input")
    assert Path("list.json").read_text() == before


def test_a_time_out_ends_a_step_that_never_looks_at_the_clock(cli):
    Path("slow.py").write_text(
        "from reductions import problem\n"
        "@problem\n"
        "class Slow:\n"
        "    def candidates(self):\n"
        "        return [sum(range(10**18))]\n"
    )
    Path("slow.json").write_text('{"format": 1, "problem": "slow"}')
    done = cli("solve", "slow.json", "--using=slow.py", "--timeout=0.1", "--json")
    assert (done.status, done.json["answer"]) == (3, "unknown")


def test_a_killed_command_leaves_no_solver_running(spawn):
    save(pigeons(20), "hard.json")
    process = spawn("solve", "hard.json")
    eventually(lambda: busy(process, 1))
    (child,) = psutil.Process(process.pid).children()
    process.kill()
    eventually(lambda: not child.is_running() or child.status() == "zombie")


@pytest.mark.parametrize("seconds", ["-1", "nan"])
def test_a_time_out_is_a_number_of_seconds(cli, seconds):
    save(generate("partition"), "list.json")
    cli("solve", "list.json", f"--timeout={seconds}").refused("--timeout")


def test_a_solver_that_is_killed_gives_no_answer(cli):
    Path("dies.py").write_text("import os\nos.kill(os.getpid(), 9)\n")
    save(generate("partition"), "list.json")
    done = cli("solve", "list.json", "--using=dies.py", "--json")
    assert (done.status, done.json["answer"]) == (3, "unknown") and "SIGKILL" in done.json["reason"]


def test_ctrl_c_keeps_the_best_classifier(spawn, cli):
    save(noise(), "hard.json")
    process = spawn(
        "solve", "hard.json", "--min-errors", "--certificate=out", start_new_session=True
    )
    eventually(lambda: busy(process, 2))
    os.killpg(process.pid, signal.SIGINT)
    said = process.communicate(timeout=60)[0]
    assert process.returncode == 130 and "(an upper bound on the least error)" in said
    assert cli("check", "hard.json", "out", "--json").json["errors"] < 200


def test_an_unknown_sets_an_older_certificate_aside(cli):
    save(pigeons(20), "hard.json")
    for older, name in (("first", "proof.old"), ("second", "proof.old1")):
        Path("proof").write_text(older)
        done = cli("solve", "hard.json", "--timeout=0.1", "--certificate=proof", "--json")
        assert (done.json["older_certificate"], Path(name).read_text()) == (name, older)
        assert not Path("proof").exists()


@pytest.mark.parametrize(("option", "name"), [("--using", "mine.py"), ("--cost", "cost.json")])
def test_a_file_named_by_an_option_is_an_input_too(cli, option, name):
    Path(name).write_text("{}")
    Path("t.csv").write_text("x,y\n1,0\n2,1\n")
    for command in (["solve", "--certificate"], ["export", "-o"], ["show", "-o"]):
        cli(command[0], "t.csv", "--label=y", option, name, command[1], name).refused("input")


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_full_standard_output_gets_one_message(options):
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "reductions", "list", *options]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr


@pytest.mark.parametrize("depth", [300, 600, 900, 5000])
@pytest.mark.parametrize("command", ["solve", "show"])
def test_deep_json_gets_one_message(cli, command, depth):
    nest = "[" * depth + "]" * depth
    graph = f'"graph": {{"nodes": [{nest}], "edges": []}}, "origin": {{"a": {nest}}}'
    Path("deep.json").write_text(f'{{"format": 1, "problem": "clique", "k": 1, {graph}}}')
    done = cli(command, "deep.json")
    if done.status:
        done.refused("nested too deeply")
