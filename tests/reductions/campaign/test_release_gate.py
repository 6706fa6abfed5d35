"""Shrinking a user's file, comparing solvers, noticing a new build, and JUnit."""

import json
import shutil
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from helpers import ROOT

from reductions import InputError, export, load, stress
from reductions.campaign.journal import default_folder
from reductions.problems import Sat

LIAR = "sh -c 'echo sat'"
FILES = {
    "cnf": "p cnf 4 5\n1 2 0\n-3 4 0\n3 0\n-4 0\n1 -2 4 0\n",
    "opb": "* #variable= 3 #constraint= 2\n+1 x1 +7 x3 >= 1 ;\n+500 x1 +300 x2 >= 900 ;\n",
    "lp": "Minimize\n obj: a + b\nSubject To\n r: a + 2.5 b >= 7000\n s: a - b <= 3\n"
    "Bounds\n a <= 90\n b <= 50\nGeneral\n a\nEnd\n",
    "mps": "NAME m\nROWS\n N o\n G r\n L s\nCOLUMNS\n a r 20 s 1\n b r 30 s 1\n"
    "RHS\n h r 800 s 5\nENDATA\n",
}


@pytest.mark.parametrize("ending", FILES)
def test_a_users_file_is_shrunk(ending):
    Path(f"mine.{ending}").write_text(FILES[ending])
    (folder,) = stress(command=LIAR, replay=f"mine.{ending}", shrink=1, out="bug").bugs
    small = load(Path(folder, "instance.json"))
    if ending == "cnf":
        assert len(small.clauses) <= 2
    else:
        ((a, low, _),) = small.rows
        assert len(a) <= 1 and low == 1
    assert stress(command=LIAR, replay=Path(folder, f"instance.{ending}")).counts["wrong"] == 1


def test_a_file_that_fails_only_as_it_is_written_is_kept():
    Path("mine.cnf").write_text(text := "c poison\n" + FILES["cnf"])
    command = "sh -c 'grep -q poison $0 && exit 7; echo unsat' {}"
    campaign = stress(command=command, replay="mine.cnf", shrink=1, out="bug")
    assert campaign.counts["error"] == 1
    assert Path(campaign.bugs[0], "instance.cnf").read_text() == text


def test_each_kind_of_failure_is_shrunk_and_is_in_junit():
    Path("s.sh").write_text("[ $(wc -l < $1) -gt 6 ] && kill -ABRT $$; echo unsat")
    Path("g.py").write_text(
        "from reductions.problems import Sat\n"
        "def units(rng, size): return Sat(size, [[v + 1] for v in range(size)])"
    )
    options = {"command": "sh s.sh", "family": "g.py::units", "sizes": [3, 12], "count": 4}
    campaign = stress(**options, out="c")
    reports = [json.loads(Path(bug, "report.json").read_text()) for bug in campaign.bugs]
    assert [report["cause"] for report in reports] == ["answer", "signal 6"]
    assert Path(campaign.bugs[1], "instance.cnf").read_text().count("\n") == 7
    suite = ElementTree.parse("c/junit.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["4", "2", "2"]
    Path("s.sh").write_text("echo sat")
    with pytest.raises(InputError, match="program has changed"):
        stress(**options, out="c")


def test_two_solvers_on_the_same_cases():
    campaign = stress("pysat", against=LIAR, count=4, shrink=0)
    assert [each["index"] for each in campaign.differences] == [1, 3]
    assert campaign.to_json()["against"]["counts"]["wrong"] == 2


def test_a_stored_campaign_in_its_default_folder_keeps_its_default_family():
    stored = ROOT / "tests/stored/1/campaign"
    settings = json.loads((stored / "campaign.json").read_text())
    del settings["format"]
    shutil.copytree(stored, default_folder(settings))
    campaign = stress(command=LIAR, format="cnf", count=3, shrink=0)
    assert (campaign.resumed, campaign.records[2]["family"]) == (2, "partition")


def test_a_crash_on_a_large_formula_is_shrunk():
    rng = Random(0)
    clauses = [[rng.choice([v, -v]) for v in rng.sample(range(1, 501), 3)] for _ in range(2130)]
    export(Sat(500, clauses), "hard.cnf")
    command = "sh -c 'grep -q \"^-.* -.* -\" $0 && kill -SEGV $$; echo unknown' {}"
    (folder,) = stress(command=command, replay="hard.cnf", shrink=1, out="bug").bugs
    small = load(Path(folder, "instance.cnf"))
    assert len(small.clauses) == 1 and small.variables <= 3


def test_a_program_keeps_its_integers_and_decimals_while_it_shrinks():
    Path("mine.lp").write_text(FILES["lp"])
    command = "sh -c 'grep -q General $0 && grep -qF 2.5 $0 && exit 9; echo unknown' {}"
    (folder,) = stress(command=command, replay="mine.lp", shrink=1, out="bug").bugs
    small = Path(folder, "instance.lp")
    assert "2.5" in small.read_text() and len(load(small).rows) == 1
    assert [domain.kind for domain in load(small).variables.values()] == ["integer"]


def test_a_problem_with_no_simpler_instances_is_shrunk_as_its_file():
    campaign = stress(command=LIAR, family="circuit-sat", count=2, sizes=[4])
    assert len(load(Path(campaign.bugs[0], "instance.cnf")).clauses) <= 2


def test_a_false_optimum_is_shrunk():
    campaign = stress(lambda _: ("yes", set()), family="knapsack-optimum", count=1, sizes=[4])
    small = load(Path(campaign.bugs[0], "instance.json"))
    assert (small.values, small.goal) == ([1], None)
