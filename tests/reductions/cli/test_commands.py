import json
import subprocess
import sys
from pathlib import Path

import pytest

from reductions import load
from reductions.cli import commands


@pytest.mark.parametrize("command", [[], *([name] for name in commands.commands)])
def test_every_help_has_an_example(cli, command):
    done = cli(*command, "--help")
    assert done.status == 0 and " ".join(["  reductions", *command]) in done.out.split("Example")[1]


def test_every_command_prints_one_json_object(cli):
    Path("f.cnf").write_text("p cnf 2 2\n1 2 0\n-1 0\n")

    def run(*arguments):
        done = cli(*arguments, "--json")
        assert (done.status, done.err) == (0, "")
        return done.json

    assert run("reduce", "f.cnf", "--to", "serm", "-o", "f.json")["problem"] == "serm"
    Path("answer.json").write_text(json.dumps(run("solve", "f.json", "--certificate", "c.json")))
    assert run("check", "f.json", "c.json") == {"valid": True, "answer": "yes"}
    assert run("extract", "f.json", "answer.json")["witness"] == [-1, 2]
    assert run("export", "f.json", "-o", "f.smt2") == {"file": "f.smt2"}
    assert run("generate", "prop8", "--n", "3", "-o", "game.json")["problem"] == "game"
    assert run("show", "game.json")["problem"] == "game"
    assert [run("solve", "game.json")[key] for key in ("vc", "svc")] == [1, 3]
    assert "serm" in run("list")["problems"]
    assert run("verify", "thm14.2.printed")["results"][0]["verdict"] == "refuted"
    assert run("stress", "--solver", "exact", "--count", "2", "--jobs=1")["counts"]["correct"] == 2


def test_a_certificate_for_another_instance_is_a_finding(cli):
    for name, numbers in (("yes", "1,2,3"), ("no", "1,2,5")):
        cli("generate", "thm15", "--numbers", numbers, "-o", f"{name}.json")
        cli("solve", f"{name}.json", "--certificate", f"{name}.proof")
    assert cli("check", "yes.json", "no.proof").status == 1
    assert cli("check", "no.json", "yes.proof").status == 1
    cli("check", "yes.proof", "yes.json").refused("certificate")


@pytest.mark.parametrize(
    "arguments",
    [
        "solve missing.json",
        "solve .",
        "frobnicate",
        "verify thm99",
        "verify missing.py",
        "generate thm15 -o out",
        "generate thm15 --numbers 1,x -o out",
        "generate thm15 --numbers 1,0 -o out",
        "generate thm15 --numbers 1,2 --epsilon 0 -o out",
        "generate thm15 --numbers 1,2 --epsilon 1/0 -o out",
        "generate thm15 --numbers 1,2 --situation 3 -o out",
        "generate thm15 --numbers 1,2 --answer yes -o out",
        "generate prop8 --size 3 -o out",
        "generate nothing -o out",
        "stress --solver nobody --out out",
        "stress --command nothing-by-this-name --out out",
    ],
)
def test_bad_input_gets_one_message_and_writes_nothing(cli, arguments):
    cli(*arguments.split()).refused()
    assert "error" in cli(*arguments.split(), "--json").json
    assert not list(Path().iterdir())


def test_a_seed_repeats_byte_for_byte(cli):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        cli("generate", "thm15", "--size=9", "--disguise", "--seed", seed, "-o", name)
    assert Path("a").read_bytes() == Path("b").read_bytes() and load("a") != load("c")


def imported(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "reductions", *arguments]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    return {line.split("|")[-1].strip() for line in lines}


def test_commands_load_only_what_they_need(cli):
    cli("generate", "thm15", "--size=9", "--answer=no", "--disguise", "-o", "hard.json")
    assert "numpy" not in imported("--help")
    solving = imported("solve", "hard.json", "--certificate", "proof.json")
    assert "exact.strategic.serm.solve" in solving and not solving & {"sympy", "networkx", "z3"}
    checking = imported("check", "hard.json", "proof.json")
    assert not checking & {
        "exact.strategic.serm",
        "exact.engines.simplex",
        "pysat",
        "highspy",
        "scipy",
    }
