import csv
import json
import math
from pathlib import Path

import pytest
from helpers import ROOT, decided

from exact.budget import Undecided
from reductions import InputError, generate, load, rebuild, save
from reductions.builtin import partition_to_serm as thm15
from reductions.papers.claim import all_claims
from reductions.papers.sundaram.claims import thm15_proofs
from reductions.problems import Partition


def without_origin(problem):
    problem.origin.clear()
    save(problem, "bare.json")
    return load("bare.json")


@pytest.mark.parametrize("answer", ["yes", "no"])
@pytest.mark.parametrize(
    "options",
    [
        {"size": 36, "bits": 36},
        {"size": 11, "situation": 2},
        {"size": 12, "cost": "linf"},
        {"size": 7, "system9": True},
        {"size": 30, "bits": 2, "rational": True},
        {"size": 70, "bits": 30, "rational": True},
    ],
)
def test_disguised_instances_keep_their_answer(options, answer):
    problem = generate("thm15", answer=answer, disguise=True, seed=5, **options)
    result = decided(without_origin(problem), timeout=120)
    assert (result.answer, result.route[:3]) == (answer, "box")


@pytest.mark.parametrize("cost", ["l2", "linf"])
def test_branching_agrees_with_the_fast_path(cost):
    for seed in range(6):
        answer = ["yes", "no"][seed % 2]
        problem = generate("thm15", size=5, answer=answer, cost=cost, disguise=seed > 1, seed=seed)
        assert decided(problem, route="branch").answer == answer


@pytest.mark.parametrize(
    ("k", "epsilon"), [(1, "1/2"), (2, "1/10"), (25, "1/100"), (250, "1/1000")]
)
def test_a_constant_epsilon_is_fooled_and_claims_no_answer(k, epsilon):
    fooled = generate("thm15", numbers=[k, k + 1], epsilon=epsilon)
    assert "answer" not in json.dumps(fooled.origin)
    assert decided(fooled).answer == "yes"
    assert decided(generate("thm15", numbers=[k, k + 1])).answer == "no"


def test_a_seeded_instance_with_another_epsilon_claims_no_answer():
    problem = generate("thm15", size=4, answer="no", epsilon="1/3", disguise=True)
    assert "answer" not in json.dumps(problem.origin)
    assert generate("thm15", **problem.origin["options"]) == problem


@pytest.mark.parametrize(("size", "bits"), [(2, 4), (9, 9), (16, 3), (200, 2), (60, 40)])
def test_parity_and_common_factors_settle_no_generated_no(size, bits):
    numbers = generate("partition", size=size, bits=bits, answer="no").numbers
    assert (len(numbers), sum(numbers) % 2, math.gcd(*numbers)) == (size, 0, 1)
    assert 0 < min(numbers) <= max(numbers) < 2**bits
    assert decided(Partition(numbers)).answer == "no"


@pytest.mark.parametrize(
    "options", [{"size": 30, "bits": 1}, {"size": 1}, {"size": 40, "bits": 3, "near_miss": True}]
)
def test_an_impossible_no_is_refused(options):
    with pytest.raises(InputError, match="found no"):
        generate("thm15", answer="no", **options)


def test_a_large_gadget_is_sparse():
    save(generate("thm15", size=10_000, bits=20), "large.json")
    assert Path("large.json").stat().st_size < 3_000_000
    assert decided(load("large.json")).answer == "yes"


def test_published_partitions(published):
    with open(published / "numbers/partition-malapert.tsv") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for row in rows:
        gadget = generate("thm15", numbers=row["numbers"].split())
        assert (decided(without_origin(gadget)).answer == "yes") == (row["least_difference"] == "0")
    assert len(rows) == 160


def test_the_corpus_rebuilds_and_has_its_answers():
    manifest = ROOT / "instances/manifest.json"
    assert set(rebuild(manifest, check=True).values()) == {"same"}
    assert sum(path.stat().st_size for path in manifest.parent.rglob("*.json")) < 2_000_000
    for entry in json.loads(manifest.read_text())["instances"]:
        result = decided(load(manifest.parent / entry["file"]))
        assert result.facts.get("svc", result.answer) == entry["answer"], entry["file"]


def test_a_changed_file_is_reported_and_then_rebuilt(cli):
    entry = {"file": "a.json", "family": "thm15", "options": {"numbers": [1, 2]}}
    Path("manifest.json").write_text(json.dumps({"format": 1, "instances": [entry]}))
    Path("a.json").write_text("changed")
    assert cli("generate", "--manifest", "manifest.json", "--check").status == 1
    assert Path("a.json").read_text() == "changed"
    assert cli("generate", "--manifest", "manifest.json").status == 0
    assert cli("generate", "--manifest", "manifest.json", "--check").status == 0
    entry["file"] = "../a.json"
    Path("manifest.json").write_text(json.dumps({"format": 1, "instances": [entry]}))
    cli("generate", "--manifest", "manifest.json").refused("outside")


@pytest.mark.parametrize("kind", range(5))
@pytest.mark.parametrize("field", ["multiple", "y", "r", "scale"])
@pytest.mark.parametrize("step", [1, -1])
def test_changing_a_constant_breaks_the_proof_and_the_search_alike(monkeypatch, kind, field, step):
    original = thm15.kinds
    multiple, r = (step if field == each else 0 for each in ("multiple", "r"))
    y = -1 if field == "y" else 1
    up, down = (2 if (field, step) == ("scale", each) else 1 for each in (1, -1))

    def changed(epsilon, situation):
        """In terms that the prover can follow, or it would fail for that reason alone."""
        kinds = original(epsilon, situation)
        old = kinds[kind]
        new = thm15.Kind(
            old.on_axes, old.multiple + multiple, old.y * y, old.r + r, old.scale * up / down
        )
        return [new if i == kind else kinds[i] for i in range(5)]

    monkeypatch.setattr(thm15, "kinds", changed)
    if (kind, field, step) in ((4, "multiple", 1), (2, "multiple", -1)):  # 4c or 0 serves too
        assert "proved" in all_claims()["thm15.1"].run().evidence
        return
    with pytest.raises(Undecided):
        thm15_proofs.reduction_proof(1, "l2")
    verdict = all_claims()["thm15.1"].run()
    assert (verdict.verdict, verdict.evidence) == ("refuted", ["counterexample"])
