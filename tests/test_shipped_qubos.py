"""docs/findings.md reports these results, for the versions that it names."""

import runpy
from importlib.metadata import version
from random import Random

import pytest
from helpers import ROOT, small_instances

from reductions import verify
from reductions.core.reduction import Reduction
from reductions.verifier.trial import examine

for package in ("dimod", "dwave_networkx", "qubovert"):
    pytest.importorskip(package)
pytestmark = pytest.mark.skipif(
    (version("dwave-networkx"), version("qubovert")) != ("0.8.19", "1.2.5"),
    reason="another release may have other faults",
)
FAULTS = {
    "qubovert_graph_partitioning": "backward",
    "qubovert_weighted_graph_partitioning_energy": "no-to-yes",
    "qubovert_job_sequencing": "backward",
    "qubovert_bilp": "backward",
    "qubovert_bilp_energy": "no-to-yes",
}


@pytest.fixture(scope="module")
def example():
    return runpy.run_path(str(ROOT / "examples" / "shipped_qubos.py"))


@pytest.mark.parametrize("name", FAULTS)
def test_the_faults_are_found(example, name):
    assert verify(example[name])[0].failure == FAULTS[name]


def test_the_others_pass_on_small_instances(example):
    others = [x for x in example.values() if isinstance(x, Reduction) and x.name not in FAULTS]
    assert len(others) == 10
    for each in others:
        rng = Random(0)
        if each.cases:
            cases = [each.cases(rng, 3) for _ in range(20)]
            cases = [case for case in cases if len(case.graph) == 3]
        else:
            cases = small_instances(each.source, 2 if "job" in each.name else 3)
        trials = [examine(each, case) for case in rng.sample(cases, min(len(cases), 40))]
        assert not [trial for trial in trials if trial.failure]
        assert {"yes", "no"} <= {trial.answer for trial in trials}, each.name


def test_a_minimum_colouring_need_not_be_a_ground_state(example):
    energies = example["colouring_energies"]()
    assert (energies[3], energies[4]) == pytest.approx((-38 / 3, -13))
