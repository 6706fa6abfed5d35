"""The real programs, wherever they are installed."""

import shutil
from pathlib import Path

import pytest

from reductions import stress
from reductions.campaign.judging import Bench
from reductions.campaign.programs import all_programs
from reductions.campaign.solvers import choose
from reductions.problems import MixedProgram, Partition


def installed(name):
    if not shutil.which(all_programs()[name].command[0]):
        pytest.skip(f"{name} is not installed")
    return name


@pytest.mark.parametrize("name", all_programs())
def test_a_short_campaign(name, manual):
    assert f"`{name}`" in manual
    campaign = stress(installed(name), count=14, sizes=[5], bits=[4], timeout=60)
    failing = {record["family"] for record in campaign.records if record["outcome"] != "correct"}
    assert failing <= ({"market-split"} if name == "clasp" else set())  # 3.3.5 solves 2x = 1
    assert all(record["checked"] for record in campaign.records if record["truth"] == "yes")
    proofs = campaign.to_json()["checked"]["proof"]
    assert proofs == (7 if name in ("cadical", "kissat") else 0)


@pytest.mark.parametrize("name", ["cbc", "glpk", "lp_solve"])
@pytest.mark.parametrize("sense", ["min", "max"])
@pytest.mark.parametrize("kind", ["integer", "real"])
def test_reals_and_a_constant_in_the_objective(name, sense, kind):
    variables = {"a": ("real", 0, 2), "b": (kind, 0, 3)}
    program = MixedProgram(variables, [({"a": 3, "b": 1}, 2, 2)], (sense, {"a": 1}, 5))
    solver = choose(installed(name), None)
    verdict = Bench(solver, solver.interface.formats[0], 60, 2**32).judge(program)
    assert (verdict.outcome, verdict.checked) == ("correct", "optimum")


def test_numbers_past_clasps_limit_are_not_its_fault():
    bench = Bench(choose(installed("clasp"), None), "opb", 60, 2**32)
    assert bench.judge(Partition([2**40 + 1, 2**40, 1])).outcome in ("unknown", "correct")


@pytest.mark.parametrize("name", ["cbc", "glpk", "lp_solve", "highs", "scip"])
def test_programs_as_they_stand(name):
    """Each reads our file as the program whose optimum we certified."""
    solver = installed(name) if name in all_programs() else name
    campaign = stress(solver, family="mixed-program", count=8, sizes=[3], bits=[4], timeout=60)
    assert campaign.counts["correct"] == 8 and campaign.to_json()["checked"]["optimum"] == 4


def test_another_build_by_its_path():
    Path("old").mkdir()
    Path("old/cbc").write_text('#!/bin/sh\necho "Infeasible - objective value 0" > "$4"')
    Path("old/cbc").chmod(0o755)
    campaign = stress(installed("cbc"), against="old/cbc", family="partition", count=2, shrink=0)
    assert campaign.differences == [{"index": 0, "outcome": "correct", "against": "wrong"}]
