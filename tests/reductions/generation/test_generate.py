import json
from pathlib import Path

import numpy as np
import pytest

from reductions import generate, rebuild


@pytest.mark.parametrize(
    ("options", "unused"),
    [
        ("prop8 --seed 1", "--seed"),
        ("prop21 --seed 1", "--seed"),
        ("thm15 --numbers 1,1 --seed 1", "--seed"),
        ("thm15 --size 5 --cost linf --rational", "--rational"),
    ],
)
def test_an_option_with_no_effect_is_refused(cli, options, unused):
    cli("generate", *options.split(), "-o", "out.json").refused(unused, "no effect")


def test_a_manifest_with_such_an_option_still_rebuilds():
    entry = {"file": "a.json", "family": "thm15", "options": {"numbers": [1, 1], "seed": 1}}
    Path("manifest.json").write_text(json.dumps({"format": 1, "instances": [entry]}))
    assert rebuild("manifest.json") == {"a.json": "missing"}


def test_a_recipe_that_lists_its_drawn_numbers_can_be_followed():
    problem = generate("thm15", size=4, epsilon="1/2", seed=3)
    assert generate("thm15", **problem.origin["options"]) == problem


def test_numpy_integers_and_booleans():
    options = {"size": np.int64(4), "disguise": np.True_, "near_miss": np.False_}
    assert generate("thm15", **options) == generate("thm15", size=4, disguise=True)
