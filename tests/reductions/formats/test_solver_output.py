"""`check` on what other SAT solvers write."""

import gzip
import shutil
import subprocess
from itertools import combinations
from pathlib import Path

import networkx as nx
import pytest

from reductions import export, generate, save
from reductions.problems import Coloring, Partition, Sat

CNF = "p cnf 3 3\n1 2 0\n-1 0\n-2 3 0\n"


def run(solver, *arguments):
    if shutil.which(solver) is None:
        pytest.skip(f"{solver} is not installed")
    Path("out").write_bytes(subprocess.run([solver, *arguments], capture_output=True).stdout)


@pytest.mark.parametrize("options", [[], ["--no-binary"]])
def test_cadicals_proofs(cli, options):
    for answer in ("yes", "no"):
        export(generate("3-sat", size=50, answer=answer), f"{answer}.cnf")
    run("cadical", *options, "no.cnf", "proof")
    Path("proof.gz").write_bytes(gzip.compress(Path("proof").read_bytes()))
    for name in ("proof", "proof.gz"):
        assert cli("check", "no.cnf", name, "--json").json == {"valid": True, "answer": "no"}
        assert cli("check", "yes.cnf", name).status == 1
    assert "no DRAT proof" in cli("check", "no.cnf", "out", "--json").json["reason"]


@pytest.mark.parametrize(("k", "answer"), [(2, "no"), (3, "yes")])
def test_the_output_on_an_export_settles_the_instance(cli, k, answer):
    save(Coloring(nx.petersen_graph(), k), "a.json")
    assert cli("export", "a.json", "-o", "a.cnf").status == 0
    run("cadical", "--no-binary", "a.cnf", "-")  # the proof is among the other lines
    assert cli("check", "a.json", "out", "--json").json == {"valid": True, "answer": answer}


def test_minisats_result_file(cli):
    Path("a.cnf").write_text(CNF)
    run("minisat", "a.cnf", "result")
    assert cli("check", "a.cnf", "result", "--json").json == {"valid": True, "answer": "yes"}


def cooks_proof(holes):
    """Pigeons by extended resolution: new variables put one pigeon fewer into one hole fewer."""
    rows = [[i * holes + j + 1 for j in range(holes)] for i in range(holes + 1)]
    apart = [[-u, -v] for column in zip(*rows) for u, v in combinations(column, 2)]
    formula, steps, fresh = Sat(rows[-1][-1], rows + apart), [], rows[-1][-1]
    while len(rows) > 2:
        *rows, last = rows
        fewer = []
        for row in rows:
            fewer.append(list(range(fresh + 1, fresh + len(row))))
            fresh = fewer[-1][-1]
            for new, old, other in zip(fewer[-1], row, last):  # new = old ∨ (row[−1] ∧ other)
                steps += [[new, -old], [new, -row[-1], -other]]
                steps += [[-new, old, row[-1]], [-new, old, other]]
        for j, column in enumerate(zip(*fewer)):
            for u, v in combinations(column, 2):
                steps += [[-u, -v, last[j]], [-u, -v]]
        steps += fewer
        rows = fewer
    return formula, "".join(" ".join(map(str, step)) + " 0\n" for step in steps)


def test_a_proof_with_rat_steps(cli):
    formula, proof = cooks_proof(5)
    export(formula, "a.cnf")
    Path("proof").write_text(proof)
    assert cli("check", "a.cnf", "proof").status == 0
    export(Sat(formula.variables, formula.clauses[1:]), "a.cnf")
    assert "does not follow" in cli("check", "a.cnf", "proof").out


@pytest.mark.parametrize(
    ("output", "status"),
    [
        ("c hello\r\ns SATISFIABLE\r\nv -1 2\r\nv 3 0\r\n", 0),
        ("v 2 3 0", 0),
        ("s SATISFIABLE\nv -1 2 -3 0\n", 1),
        ("s SATISFIABLE\nv -1 2 3 -3 0\n", 1),
        ("s SATISFIABLE\n", 1),
        ("s UNSATISFIABLE\n", 1),
        ("s UNSATISFIABLE\n0\n", 1),
        ("s UNSATISFIABLE\nv -1 2 3 0\n", 1),
        ("s UNKNOWN\n", 1),
        ("SAT\n1 2 3 0\n", 1),
        ("s SATISFIABLE\nv x2 x3\n", 2),
        ("segmentation fault\n", 2),
        ("", 2),
    ],
)
def test_result_lines(cli, output, status):
    Path("a.cnf").write_text(CNF)
    Path("out").write_bytes(output.encode())
    assert cli("check", "a.cnf", "out").status == status


def test_an_optimum_takes_no_sat_proof(cli):
    save(Coloring(nx.path_graph(3)), "a.json")
    Path("out").write_text("0\n")
    cli("check", "a.json", "out").refused("bound")


def test_a_time_out_is_not_a_verdict(cli):
    formula, proof = cooks_proof(3)
    export(formula, "a.cnf")
    Path("proof").write_text(proof)
    late = cli("check", "a.cnf", "proof", "--timeout=0", "--json")
    assert (late.status, late.json) == (3, {"valid": None, "reason": "time ran out"})
    assert cli("check", "a.cnf", "proof", "--timeout=60").status == 0
    cli("check", "a.cnf", "proof", "--timeout=-1").refused("--timeout")


def test_a_long_enumeration_is_stopped(cli):
    save(Partition([4 * 3**i for i in range(40, 103)] + [2]), "a.json")
    Path("proof").write_text(
        '{"format": 1, "problem": "partition", "answer": "no", "proof": {"rule": "halves"}}'
    )
    late = cli("check", "a.json", "proof", "--timeout=0.1")
    assert late.status == 3 and "valid: unknown" in late.out
