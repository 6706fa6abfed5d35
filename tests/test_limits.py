"""Past a limit the refusal is quick and clear, and needs little memory."""

import json
import resource
from pathlib import Path

import pytest

from reductions import load
from reductions.problems import Partition


def serm(x="[1]", more=""):
    return f'{{"format": 1, "problem": "serm", {more} "points": [{{"x": {x}, "y": 1, "r": 0}}]}}'


def _one_gibibyte():
    resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))


CASES = {
    "exponent": (serm("[1e999999999]"), ["solve", "file"], "exponent"),
    "exponent in a table": (
        "x,y\n" + "1,0\n" * 300 + "1e-999999999,1",
        ["solve", "file", "--label", "y"],
        "exponent",
    ),
    "digits": (serm(f"[{'7' * 1_000_001}]"), ["solve", "file"], "digits"),
    "dimension": (serm("{}", '"dimension": 1000000000000,'), ["solve", "file"], "dimension"),
    "nesting": (serm("[" * 100_000 + "]" * 100_000), ["solve", "file"], "nested"),
    "variables": ("p cnf 1000000000000 1\n1 0", ["solve", "file"], "variables"),
    "nodes": ("p edge 1000000000000 0", ["solve", "file", "--problem=clique", "--k=1"], "nodes"),
    "pairs": ("p edge 100000 0", ["solve", "file", "--problem=clique", "--k=2"], "pairs"),
    "chain": (
        "p edge 20000 0",
        ["reduce", "file", "--problem=hamiltonian-cycle", "--to=serm", "-oout"],
        "estimated",
    ),
    "subsets": (
        json.dumps(
            {
                "format": 1,
                "problem": "representation",
                "k": 30,
                "items": [{"x": list(range(60)), "y": 1}],
            }
        ),
        ["solve", "file"],
        "subsets",
    ),
    "prop8": ("", ["generate", "prop8", "--n", "60", "-oout"], "limit"),
    "thm10": ("", ["generate", "thm10", "--n", "60", "-oout"], "limit"),
    "size": ("", ["generate", "thm15", "--size", "1000000000", "-oout"], "limit"),
    "disguise": ("", ["generate", "thm15", "--size", "5000", "--disguise", "-oout"], "limit"),
    "no such NO": (
        "",
        ["generate", "partition", "--size=500", "--bits=1", "--answer=no", "-oout"],
        "bits",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_refusals(spawn, case):
    text, arguments, word = CASES[case]
    Path("file").write_text(text)
    process = spawn(*arguments, preexec_fn=_one_gibibyte)
    _, said = process.communicate()
    assert process.returncode == 2 and word in said and len(said.splitlines()) == 1, said
    assert len(said) < 500 and not Path("out").exists()


def test_a_file_that_is_too_large(cli):
    with open("file", "wb") as file:
        file.truncate(2**30)
    cli("solve", "file").refused("limit")


def test_integers_of_5000_digits(cli):
    big = "1" + "0" * 4999
    Path("list.txt").write_text(f"{big} 7 {big[:-1]}7")
    assert load("list.txt", "partition") == Partition([10**4999, 7, 10**4999 + 7])
    assert (
        cli("reduce", "list.txt", "--problem=partition", "--to=serm", "-ogadget.json").status == 0
    )
    solved = cli("solve", "gadget.json", "--json", "--certificate=proof.json")
    Path("answer.json").write_text(solved.out)
    assert cli("check", "gadget.json", "proof.json").status == 0
    assert cli("extract", "gadget.json", "answer.json", "--json").json["witness"] in ([2], [0, 1])
    assert cli("export", "gadget.json", "-ogadget.smt2").status == 0
    assert cli("show", "gadget.json").status == 0
    assert cli("generate", "thm15", "--numbers", f"{big},2", "-ono.json").status == 0
    assert cli("solve", "no.json", "--json", "--certificate=proof.json").json["answer"] == "no"
    assert cli("check", "no.json", "proof.json").status == 0
