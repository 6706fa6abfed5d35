"""Forged optima, counts and hints, and how much the checker loads."""

import json
import re
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest
from helpers import ROOT

from reductions import check, problem, solve
from reductions.problems import Coloring, HamiltonianCycle, IndependentSet, Partition

PETERSEN = nx.petersen_graph()


def certificate_of(instance, **options):
    certificate = json.loads(json.dumps(solve(instance, **options).certificate))
    assert check(instance, certificate)
    return certificate


def test_an_optimum_needs_both_its_witness_and_its_bound():
    instance = IndependentSet(PETERSEN)
    honest = certificate_of(instance)
    assert honest["optimum"] == 4
    assert not check(instance, honest | {"optimum": 5})
    assert not check(instance, honest | {"optimum": 3, "witness": honest["witness"][:3]})
    assert not check(instance, honest | {"optimum": None, "answer": "no"})
    assert not check(IndependentSet(PETERSEN, 5), honest)  # its answer is yes
    assert not check(instance, honest | {"bound": 4})


def test_a_bound_so_far_is_checked_too():
    instance = IndependentSet(PETERSEN)
    honest = certificate_of(instance)
    del honest["optimum"]
    partial = honest | {
        "answer": "unknown",
        "witness": honest["witness"][:2],
        "best": 2,
        "bound": 4,
    }
    assert check(instance, partial).facts == {"answer": "unknown", "best": 2, "bound": 4}
    assert not check(instance, partial | {"bound": 3})
    assert not check(instance, partial | {"answer": "yes"})


@pytest.mark.parametrize(
    "instance",
    [Partition([1, 1, 2, 2]), Coloring(nx.path_graph(3), 2), HamiltonianCycle(nx.wheel_graph(10))],
)
def test_a_count_cannot_be_misstated(instance):
    honest = certificate_of(instance, count=True)
    for change in (1, -1):
        assert not check(instance, honest | {"count": honest["count"] + change})
    if rows := honest.get("solutions"):
        assert not check(instance, honest | {"count": len(rows) + 1, "solutions": rows + rows[:1]})
        assert not check(instance, honest | {"count": len(rows) - 1, "solutions": rows[1:]})
    elif "order" in honest["proof"]:
        assert not check(instance, honest | {"proof": {"rule": "tabulation", "order": [1, 2, 3]}})


@pytest.mark.parametrize(
    ("instance", "hints"),
    [
        (Coloring(nx.path_graph(3), 2), [0, 1, 2]),
        (Coloring(nx.path_graph(3), 2), [0, 1, 0]),
        (HamiltonianCycle(nx.cycle_graph(4)), [[0, 1, 2, 3]]),
        (HamiltonianCycle(nx.cycle_graph(4)), [[-1]]),
    ],
)
def test_a_false_hint_proves_nothing(instance, hints):
    proof = {"rule": "drat", "lines": [], "hints": hints}
    assert not check(
        instance, {"format": 1, "problem": instance.name, "answer": "no", "proof": proof}
    )


@problem
class Interval:
    low: int
    high: int

    def model(self, m):
        (x,) = m.reals(1).values()
        m.require(x >= self.low)
        m.require(x <= self.high)
        return x


def test_a_sum_of_real_rows_must_be_positive_and_cancel():
    honest = certificate_of(Interval(2, 1))
    for sums in (honest["proof"]["sums"], [[[0, -1], [1, -1]]], [[[0, 1]]], [[[0, 1], [2, 1]]]):
        assert not check(Interval(1, 2), honest | {"proof": honest["proof"] | {"sums": sums}})


LOAD = """
import json, sys
from pathlib import Path
from reductions import check, load
for path in Path(sys.argv[1]).glob("*.instance.json"):
    certificate = Path(str(path).replace(".instance.", ".certificate."))
    assert check(load(path), json.loads(certificate.read_text()))
print(json.dumps(list(sys.modules)))
"""
SOLVERS = ("exact.engines", "exact.strategic", "pysat", "highspy", "scipy", "z3", "sympy")


def test_checking_every_stored_certificate_loads_no_solver():
    command = [sys.executable, "-c", LOAD, ROOT / "tests" / "stored" / "1"]
    loaded = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert "exact.check.serm" in loaded
    assert not [name for name in loaded if name.startswith(SOLVERS)]


def test_the_manual_gives_the_size_of_what_is_trusted():
    page = (ROOT / "docs" / "certificates.md").read_text()
    rows = re.findall(r"^\| [^|]+ \| (`.*`) \| ([\d,]+) \|$", page, re.MULTILINE)
    counted = set()
    for patterns, stated in rows:
        files = {
            f for pattern in re.findall("`(.*?)`", patterns) for f in ROOT.glob(pattern)
        } - counted
        counted |= files
        lines = sum(bool(line.strip()) for f in files for line in Path(f).read_text().splitlines())
        assert abs(lines - int(stated.replace(",", ""))) <= 0.05 * lines + 10, (patterns, lines)
    trusted = {
        f
        for part in ("numbers", "model", "proofs", "check")
        for f in ROOT.glob(f"exact/{part}/*.py")
    }
    assert trusted - counted <= {ROOT / "exact" / "proofs" / "complete_encoding.py"}
