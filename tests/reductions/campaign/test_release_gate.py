"""Shrinking a user's file, comparing solvers, noticing a new build, and JUnit."""

import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import ROOT

from reductions import InputError, load, stress
from reductions.campaign.journal import default_folder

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
