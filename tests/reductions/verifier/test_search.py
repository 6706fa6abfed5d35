"""Subtle faults, thin evidence, and what a verdict says was tried."""

import re
from pathlib import Path

import networkx as nx
import pytest
from helpers import ROOT

from reductions import InputError, reduction, verify
from reductions.problems import Clique, Partition, SubsetSum, VertexCover

SUBTLE = ROOT / "tests" / "faulty" / "subtle.py"
SHARED = ROOT.parent / "shared" / "faults" / "reductions"


def named_in(*files):
    pairs = [
        (f, name)
        for f in files
        for name in re.findall(r"def ((?:faulty|right)_\w+)", f.read_text())
    ]
    return [pytest.param(f"{file}::{name}", id=name) for file, name in pairs]


QUICK = [file for file in sorted(SHARED.glob("*.py")) if file.stem not in ("slow", "separators")]


@pytest.mark.parametrize("target", named_in(SUBTLE, *QUICK))
def test_faulty_reductions_are_refuted_and_right_ones_hold(target, request):
    if "::right" in target:
        request.getfixturevalue("shorter_search")
    (verdict,) = verify(target, out="found")
    assert verdict.verdict == ("refuted" if "::faulty" in target else "holds"), verdict.notes
    if verdict.saved:
        (again,) = verify(target, replay=Path(verdict.saved) / "source.json")
        assert again.failure == verdict.failure


@pytest.mark.parametrize(
    ("name", "nodes"), [("faulty_small_penalty", 14), ("faulty_cubic_graphs_are_hamiltonian", 10)]
)
def test_large_counterexamples_are_shrunk_to_the_least(name, nodes):
    (verdict,) = verify(f"{SUBTLE}::{name}")
    assert len(verdict.counterexample["graph"]["nodes"]) == nodes


def test_the_exhaustive_range_is_stated_with_its_exclusions():
    same = reduction(Clique, Clique, precondition=lambda s: s.k >= 2)(lambda s: s)
    (verdict,) = verify(same)
    counts = r"all (\d+) clique instances with at most (\d) nodes.*k from 0.*excluded (\d+) of them"
    total, n, excluded = map(int, re.match(counts, verdict.details[0]["text"]).groups())
    graphs = [graph for graph in nx.graph_atlas_g() if len(graph) <= n]
    assert (total, excluded) == (sum(len(graph) + 2 for graph in graphs), 2 * len(graphs))


def narrow(source):
    return len(source.numbers) == 5 and all(a % 1009 == 1 and a > 1 for a in source.numbers[1:])


def within(rng, size):
    numbers = [1009 * rng.randint(1, 9) + 1 for _ in range(4)]
    return Partition([sum(numbers) + rng.choice([0, 2]), *numbers])


def doubled(source):
    return SubsetSum([2 * a for a in source.numbers], sum(source.numbers))


def test_thin_evidence_is_unknown_until_the_user_gives_cases(shorter_search):
    (starved,) = verify(reduction(Partition, SubsetSum, precondition=narrow)(doubled))
    assert starved.verdict == "unknown" and "cases=" in starved.notes[-1]
    (fed,) = verify(reduction(Partition, SubsetSum, precondition=narrow, cases=within)(doubled))
    assert (
        fed.verdict == "holds" and min(fed.seen["nontrivial_yes"], fed.seen["nontrivial_no"]) >= 10
    )


def test_a_users_cases_are_shrunk():
    def halved(source):
        return SubsetSum(source.numbers[1:], sum(source.numbers) // 2 + 1)

    (verdict,) = verify(reduction(Partition, SubsetSum, precondition=narrow, cases=within)(halved))
    assert verdict.failure == "yes-to-no"


def test_a_precondition_that_fails_on_the_null_graph_refutes_nothing():
    same = reduction(Clique, Clique, precondition=lambda s: nx.is_connected(s.graph))(lambda s: s)
    (verdict,) = verify(same)
    assert verdict.verdict == "holds" and "NetworkXPointlessConcept" in verdict.notes[0]
    with pytest.raises(InputError, match="the precondition raised AttributeError"):
        verify(reduction(Clique, Clique, precondition=lambda s: s.grph)(lambda s: s))


def test_lines_that_never_ran_are_reported():
    @reduction(VertexCover, VertexCover)
    def cautious(source):
        if source.k < 0:
            raise ValueError
        return source

    (verdict,) = verify(cautious)
    assert verdict.unrun == [f"test_search.py, line {cautious.build.__code__.co_firstlineno + 3}"]


NEEDLE = """
from reductions import reduction
from reductions.problems import Partition

@reduction(Partition, Partition)
def needle(source):
    return Partition([1]) if str(source.numbers) == "[31337, 31337]" else source
"""


def test_earlier_counterexamples_are_tried_first():
    Path("needle.py").write_text(NEEDLE)
    saved = Path("found/needle-0123abcd/source.json")
    saved.parent.mkdir(parents=True)
    saved.write_text('{"format": 1, "problem": "partition", "numbers": [31337, 31337]}')
    assert [verify("needle.py", out=out)[0].verdict for out in (None, "found")] == [
        "holds",
        "refuted",
    ]


def test_time_searches_on_with_every_job(cli, shorter_search):
    late = NEEDLE.replace(
        'str(source.numbers) == "[31337, 31337]"', "next(calls) > len('a' * 99) * 25"
    )
    Path("right.py").write_text(NEEDLE)
    Path("late.py").write_text(f"calls = iter(range(10**9))\n{late}")
    (result,) = cli("verify", "right.py", "--time=0.5", "--jobs=2", "--json").json["results"]
    assert result["verdict"] == "holds" and "trials more" in result["details"][-1]["text"]
    assert cli("verify", "late.py").status == 0
    assert cli("verify", "late.py", "--time=600", "--jobs=2").status == 1
    cli("verify", "thm4", "--time=1").refused("--time")
