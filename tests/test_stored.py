"""What a release wrote must open in every later one. Never edit tests/stored; only add to it."""

import json
import shutil
from pathlib import Path

import pytest

from reductions import check, load, save, stress
from reductions.core import documents
from reductions.problems import all_problems

STORED = Path(__file__).parent / "stored" / "1"
INSTANCES = sorted(STORED.glob("*.instance.json"))
LIAR = "sh -c 'echo sat'"


def test_every_problem_has_a_sample():
    assert {load(path).name for path in INSTANCES} == {*all_problems(), "gadget", "relations"}


@pytest.mark.parametrize("path", INSTANCES, ids=lambda path: path.name)
def test_instances_open_whole_and_their_certificates_hold(path):
    problem = load(path)
    save(problem, "again.json")
    assert documents.read("again.json") == documents.read(path)
    checked = check(problem, documents.read(str(path).replace(".instance.", ".certificate.")))
    assert checked, checked.reason


def test_a_campaign_resumes():
    shutil.copytree(STORED / "campaign", "campaign")
    stored = list(map(json.loads, Path("campaign/results.jsonl").read_text().splitlines()))
    campaign = stress(command=LIAR, family="partition", count=4, shrink=0, out="campaign")
    assert campaign.resumed == 2 and campaign.records[:2] == stored
    assert (campaign.counts["correct"], campaign.counts["wrong"]) == (2, 2)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("sat.instance.json", ["solve", "sat.instance.json"]),
        ("sat.certificate.json", ["check", "sat.instance.json", "sat.certificate.json"]),
        ("campaign/campaign.json", ["stress", "--command", LIAR, "--out", "campaign"]),
    ],
)
def test_a_newer_format_is_refused(cli, name, arguments):
    shutil.copytree(STORED, ".", dirs_exist_ok=True)
    Path(name).write_text(Path(name).read_text().replace('"format": 1', '"format": 2'))
    cli(*arguments).refused(name, "format 2", "upgrade")
