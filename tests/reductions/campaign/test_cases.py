"""The truth of a case, against an independent solver."""

import json
from pathlib import Path

import pytest
from helpers import ROOT
from pysat.formula import CNF
from pysat.solvers import Minisat22

from reductions import InputError, generate, solve
from reductions.builtin import all_reductions
from reductions.campaign.cases import Sweep
from reductions.campaign.generators import FORMULAS, MIXTURES
from reductions.campaign.truth import Truth, _is_proved, carried
from reductions.formats.exports import render
from reductions.problems import Partition, SubsetSum


def cases(family, size, count=4, **more):
    sweep = Sweep(family, (size,), (7,), ("none",), 0, **more)
    return [sweep.case(index).draw() for index in range(count)]


def independent_answer(problem):
    with Minisat22(bootstrap_with=CNF(from_string=render(problem, "cnf").text).clauses) as solver:
        return "yes" if solver.solve() else "no"


@pytest.mark.parametrize(
    ("family", "size"),
    [
        *((family, 5) for family in (*FORMULAS, "market-split", "scaled-rows", "subset-sum")),
        ("3-sat", 90),
        ("clique", 6),
        ("vertex-cover", 6),
    ],
)
def test_yes_and_no_alternate_and_are_true(family, size):
    for answer, (problem, truth) in zip(["yes", "no"] * 2, cases(family, size), strict=True):
        assert truth.answer == answer == independent_answer(problem)


def test_size_is_not_capped_by_our_solver():
    bases = [truth.basis for _, truth in cases("3-sat", 2000, 2)]
    assert bases == ["planted solution", "certificate of a part"]


def test_a_no_is_a_near_miss():
    numbers = cases("partition", 6, 2)[1][0].numbers
    assert solve(SubsetSum(numbers, sum(numbers) // 2 - 1)).answer == "yes"


def test_the_first_edition_keeps_its_cases():
    for family, bits in (("partition", 7), ("subset-sum", 7), ("3-sat", None)):
        case = Sweep(family, (6,), (7,), ("none",), 0, edition=1).case(1)
        assert case.draw()[0] == generate(family, size=6, bits=bits, answer="no", seed=case.seed)


@pytest.mark.parametrize("mixture", MIXTURES)
def test_a_mixture_gives_each_family_each_size(mixture):
    sweep = Sweep(mixture, (4, 9, 14), (6, 8), ("none",), 0)
    seen = {(c.family, c.scale, c.size, c.bits) for c in map(sweep.case, range(84))}
    assert len(seen) == 6 * len(MIXTURES[mixture])


def test_truth_is_carried_along_a_proved_reduction():
    bases = ["solution mapped forward", "parity argument, and proofs of"]
    for basis, (problem, truth) in zip(bases, cases("parity", 2, 2, via="coloring"), strict=True):
        assert problem.name == "coloring" and not problem.origin
        assert truth.basis.startswith(basis) and truth.answer == independent_answer(problem)


@pytest.mark.parametrize("via", ["sat", "integer-program"])
def test_a_chain_through_the_model(via):
    for problem, truth in cases("steiner-tree", 3, 2, via=via):
        assert problem.name == via and truth.answer == independent_answer(problem)


def test_truth_is_not_carried_along_a_false_reduction(monkeypatch):
    step = all_reductions()["partition-to-subset-sum"]
    monkeypatch.setattr(step, "build", lambda source: SubsetSum(source.numbers, 0))
    _is_proved.cache_clear()
    truth = carried(Partition([1, 3]), Truth("no", "certificate"), "subset-sum")[1]
    _is_proved.cache_clear()
    assert (truth.answer, truth.basis) == ("yes", "certificate")


@pytest.mark.parametrize("family", ["steiner-tree", "planar-3-coloring", "knapsack"])
def test_a_problem_of_the_catalogue(family):
    for problem, truth in cases(family, 5):
        assert problem.name == family and truth.answer == independent_answer(problem)
        assert max(vars(problem).get("weights", [0])) < 2**7


def test_a_problem_with_no_random_instances_is_reached_by_a_reduction():
    assert {problem.name for problem, _ in cases("representation", 4, 2)} == {"representation"}


@pytest.mark.parametrize(
    ("made", "words"),
    [("Sat(1, [[1]]), [-1]", "not one"), ("3", "must return"), ("1 / 0", "ZeroDivisionError")],
)
def test_a_faulty_generator(made, words):
    code = f"from reductions.problems import Sat\ndef make(rng, size): return {made}"
    Path("g.py").write_text(code)
    with pytest.raises(InputError, match=words):
        cases("g.py::make", 3, code=code)


def test_the_second_edition_keeps_its_cases():
    """A stored campaign holds only their numbers, so other cases need another edition."""
    for line in (ROOT / "tests/stored/1/campaign-cases.jsonl").read_text().splitlines():
        mixture, index, stored = json.loads(line)
        problem, _ = Sweep(mixture, (4,), (6,), ("none",), 0, edition=2).case(index).draw()
        assert problem == type(problem).from_json(stored)
