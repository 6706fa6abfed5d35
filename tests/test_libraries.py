"""Real work for each library. `make test-lowest` runs it on their oldest versions."""

from pathlib import Path

import numpy as np
import pytest
from helpers import decided

from reductions import StrategicAccuracy, StrategicClassifier, generate, show, stress
from reductions.problems import Representation, Sat, Serm


def test_a_long_sat_proof_comes_back_whole():
    assert decided(generate("3-sat", size=100, answer="no")).answer == "no"
    assert decided(Sat(2, [[1, 2], [1, -2], [-1, 2], [-1, -2]])).answer == "no"


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_exact_algebra(answer):
    assert decided(generate("thm15", size=6, answer=answer, disguise=True)).answer == answer


def test_linear_programs_and_maxsat_guide_the_least_error():
    x = np.arange(12).reshape(-1, 1)
    assert decided(Serm.from_arrays(x, np.arange(12) % 2), min_errors=True).facts["errors"] == 5
    items = [("ab", 1), ("ac", -1), ("bc", -1), ("ab", 1), ("d", 1)]
    assert decided(Representation([(set(x), y) for x, y in items], k=1)).facts["errors"] == 1


def test_the_estimator():
    x, y = [[0, 1], [1, 0], [9, 9], [10, 8]], ["no", "no", "yes", "yes"]
    model = StrategicClassifier(reward=1).fit(x, y)
    assert (model.score(x, y), StrategicAccuracy(reward=100)(model, x, y)) == (1, 0.5)


@pytest.mark.parametrize("solver", ["z3", "highs", "pysat"])
def test_campaigns_and_their_reports(solver):
    campaign = stress(solver, count=2, sizes=[3], bits=[4], timeout=60, out="campaign")
    assert campaign.counts["correct"] == 2
    assert "image/svg" in Path("campaign/report.html").read_text()


def test_drawing():
    show(Serm([((0, 0), 1, 1), ((3, 4), -1, 1)]), "sample.svg")
    assert "<svg" in Path("sample.svg").read_text()


def test_symbolic_proofs_and_graphs_in_worker_processes(cli):
    done = cli("verify", "thm15.1", "independent-set-to-clique", "--jobs", "2")
    assert done.status == 0 and "holds: 2" in done.out, done.out + done.err
