"""Each solver is held to its own kind of tolerance."""

from dataclasses import replace

import pytest

from reductions.campaign.adapters import Reply, all_adapters
from reductions.campaign.judging import Bench
from reductions.campaign.solvers import Solver
from reductions.problems import SubsetSum


@pytest.mark.parametrize(
    ("problem", "x2", "excused"),
    [
        (SubsetSum([3, 10**7], 10**7 + 1), 1.0, {"scip"}),  # a row is off by 1 in 10⁷
        (SubsetSum([3, 200_000], 1), 5e-6, {"gurobi"}),  # a binary is off by 5·10⁻⁶
        (SubsetSum([3, 10**7], 1), 1.000005e-7, set()),  # a row is off by 5·10⁻⁶
        (SubsetSum([3, 10**7], 1), 1e-7, {"scip", "gurobi", "highs"}),
    ],
)
@pytest.mark.parametrize("name", ["scip", "gurobi", "highs"])
def test_a_wrong_yes_within_tolerance(name, problem, x2, excused):
    reply = Reply("yes", {"x1": 0.0, "x2": x2})
    adapter = replace(all_adapters()[name], ask=lambda path: reply, modules=())
    verdict = Bench(Solver(name, [], "", adapter), "lp", 30, 2**32).judge(problem)
    assert (verdict.outcome, verdict.within_tolerance) == ("wrong", name in excused)
