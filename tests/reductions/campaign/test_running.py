"""`stress` refuses an option that would have no effect."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from helpers import ROOT

from reductions import save, stress
from reductions.problems import Partition

LIAR = "sh -c 'echo sat'"


@pytest.mark.parametrize(
    "option",
    [
        "--count=20",
        "--sizes=4",
        "--bits=4",
        "--changes=none",
        "--family=partition",
        "--out=folder",
        "--seed=1",
        "--jobs=2",
    ],
)
def test_a_replay_has_no_campaign_to_set_up(cli, option):
    save(Partition([1, 1]), "p.json")
    replay = ["stress", "--command", LIAR, "--replay", "p.json"]
    cli(*replay, option).refused(option.split("=")[0], "no effect")
    assert cli(*replay).status == 0


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--family partition --changes shuffle", ["--changes", "no effect"]),
        ("--family 3-sat --bits 8", ["--bits", "no effect"]),
        ("--family planted --bits 8", ["--bits", "no effect"]),
        ("--family partition --sizes 4,5,6 --count 4", ["6 in --sizes", "--count 5"]),
        ("--family thm15 --changes none,scale --count 4", ["scale in --changes", "--count 5"]),
    ],
)
def test_an_option_that_shapes_no_instance(cli, options, words):
    cli("stress", "--command", LIAR, "--out", "folder", *options.split()).refused(*words)
    assert not Path("folder").exists()


def test_a_stored_campaign_resumes_with_the_options_that_began_it():
    shutil.copytree(ROOT / "tests/stored/1/campaign", "folder")
    header = Path("folder/campaign.json")
    header.write_text(json.dumps(json.loads(header.read_text()) | {"changes": ["none"]}))
    options = {"family": "partition", "changes": ["none"], "count": 3, "shrink": 0}
    assert stress(command=LIAR, **options, out="folder").resumed == 2


def test_numpy_integers():
    options = {"sizes": np.array([4, 5]), "count": np.int64(3), "seed": np.int8(1), "shrink": 0}
    campaign = stress(command=LIAR, family="partition", **options)
    assert [record["size"] for record in campaign.records] == [4, 4, 5]
