from pathlib import Path

import pytest
from sympy import symbols

from reductions import InputError, catalogue, describe, hardness, reduction, verify
from reductions.builtin import all_reductions
from reductions.problems import Sat, ThreeSat, all_problems
from reductions.report import evidence
from reductions.verifier.verdict import Verdict

MINE = """
from reductions import local_reduction, problem, reduction
from reductions.problems import Partition, Sat, SubsetSum, ThreeSat

copy = local_reduction(ThreeSat, Sat)
copy.constraint(lambda g, *literals: g.clause(*literals))

@reduction(Partition, SubsetSum, size=lambda n, bits: {"n": n, "bits": bits})
def rounded(source):
    return SubsetSum(source.numbers, sum(source.numbers) // 2)
"""


def test_a_search_reads_names_and_descriptions(cli):
    assert "vertex-cover" in catalogue(search="touch EVERY edge")["problems"]
    assert {"3-sat", "nae-3-sat"} <= set(catalogue(search="ThreeSat")["problems"])
    assert "coloring" in catalogue(search="colouring")["problems"]
    found = cli("list", "cover", "--json").json
    assert {"set-cover", "exact-cover"} <= set(found["problems"]) and "sat" not in found["problems"]
    assert "vertex-cover-to-set-cover" in [step["id"] for step in found["reductions"]]
    assert "3-sat" in cli("list", "--search", "sat", "--json").json["problems"]
    for word in ("zebra", "over", "(*"):
        assert word == "over" or "Nothing matches" in cli("list", word).out
        assert "vertex-cover" not in catalogue(search=word)["problems"]


def test_every_problem_is_described_with_all_its_reductions():
    for side, end in (("to_it", "target"), ("from_it", "source")):
        named = []
        for name in all_problems():
            found = describe(name, evidence=False)
            assert found["definition"] and all(step[end] == name for step in found[side])
            named += [step["id"] for step in found[side]]
        assert sorted(named) == sorted(all_reductions())
    assert "Karp" in describe("clique", evidence=False)["citation"]


def test_a_problems_evidence_is_what_verify_finds(cli):
    found = cli("list", "bounded-3-sat", "--json", "--jobs=1", "-o", "near.dot").json
    (step,) = found["to_it"]
    assert step["evidence"] == verify(step["id"])[0].evidence
    assert [s["target"] for s in found["hardness"]["chain"]] == ["3-sat", "bounded-3-sat"]
    assert Path("near.dot").read_text().count("->") == 1 + len(found["from_it"])


def test_a_users_file(cli):
    Path("mine.py").write_text(MINE)
    done = cli("list", "mine.py", "--jobs=1")
    assert done.status == 1, done.err
    assert "sat is NP-hard by sat → 3-sat → sat:" in done.out
    assert "weakest evidence: exhaustive, for sat-to-3-sat\n" in done.out
    assert "No hardness is shown for subset-sum: rounded is refuted" in done.out
    cli("list", "mine.py::other").refused("no reduction named other")
    cli("list", "missing.py").refused("missing.py")
    cli("list", "cover", "--no-evidence").refused("problem")
    with pytest.raises(InputError, match="no reduction or"):
        hardness("sat")


@pytest.mark.parametrize(
    ("outcomes", "way", "weakest"),
    [
        ({"first": ["sampled"], "second": None}, "first", "sampled"),
        ({"first": None, "second": ["exhaustive", "sampled"]}, "second", "exhaustive"),
        ({"first": None, "second": None}, None, None),
    ],
)
def test_a_step_that_fails_is_gone_round(monkeypatch, outcomes, way, weakest):
    def judged(*steps, jobs):
        levels = [outcomes.get(step.name, ["proved"]) for step in steps]
        return [Verdict("", "holds" if each else "refuted", each or []) for each in levels]

    size = dict(zip("nm", symbols("n m")))
    first, second, last = (
        reduction(source, ThreeSat, name=name, size=size)(lambda _: ThreeSat(1, []))
        for source, name in ((Sat, "first"), (Sat, "second"), (ThreeSat, "last"))
    )
    monkeypatch.setattr(evidence, "verify", judged)
    monkeypatch.setattr(evidence, "all_reductions", dict)
    found = hardness(last, first, second)[0]
    if way is None:
        assert found["np_hard"] is None and "is refuted" in found["reason"]
    else:
        assert [step["id"] for step in found["chain"]] == [way, "last"]
        assert (found["weakest"], found["weakest_steps"]) == (weakest, [way])
