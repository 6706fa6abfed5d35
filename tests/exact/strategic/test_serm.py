import os
import random
from collections import Counter
from contextlib import suppress

import numpy as np
import pytest
from helpers import decided
from reference import z3_answer
from samples import ROUTES, random_sample

from reductions import InputError, check, generate, load, solve
from reductions.problems import Serm

KINDS = ("l2", "shared", "polyhedral", "hostile", "any")
# REDUCTIONS_CROSS_CHECK=20000 gives 100,000 samples.
CROSS_CHECK = int(os.environ.get("REDUCTIONS_CROSS_CHECK", 150))


@pytest.mark.parametrize("kind", KINDS)
def test_answers_agree_with_z3(kind):
    seen = Counter()
    for seed in range(70):
        problem = random_sample(random.Random(f"z3 {seed}"), kind)
        truth, result = z3_answer(problem.to_json()), solve(problem)
        if kind == "any" and result.answer == "unknown":
            continue
        assert truth in (result.answer, "unknown"), problem.to_json()
        assert check(problem, result.certificate)
        seen[truth] += 1
    assert min(seen["yes"], seen["no"]) > 15


@pytest.mark.parametrize("kind", KINDS)
def test_all_routes_agree(kind):
    undecided = 0
    for seed in range(CROSS_CHECK):
        problem, answers = random_sample(random.Random(seed), kind), set()
        for route in ROUTES:
            with suppress(InputError):  # the route does not apply
                result = solve(problem, route=route)
                assert result.answer == "unknown" or check(problem, result.certificate), seed
                answers.add(result.answer)
        assert len(answers - {"unknown"}) <= 1, seed
        undecided += "unknown" in answers
    # Only mixed round costs that just touch may stay open.
    assert undecided <= {"hostile": CROSS_CHECK // 100, "any": CROSS_CHECK // 25}.get(kind, 0)


@pytest.mark.parametrize(
    ("points", "answers"),
    [
        # Two reaches that touch in one point, where the tie rule decides.
        ([((0, 0), 1, -2), ((3, 4), -1, 3)], ("no", "yes", "no")),
        # The rows meet the sphere only at w = (1, 0), from inside.
        ([((0, 0), 1, 0), ((1, 0), -1, -1), ((2, 0), 1, -2)], ("no", "no", "no")),
        ([((1,), 1, 1), ((1,), -1, 1)], ("no", "no", "no")),
        ([((1,), 1, 1), ((1,), -1, 0)], ("yes", "yes", "yes")),
        ([((1, 2), -1, 5), ((1, 2), -1, -5)], ("yes", "yes", "yes")),
    ],
)
def test_boundary_cases(points, answers):
    for ties, answer in zip(("move", "stay", "worst"), answers):
        problem = Serm(points, ties=ties)
        assert decided(problem, route="branch").answer == answer == z3_answer(problem.to_json())


def test_rows_that_touch_the_ball_only_on_a_strict_row():
    points = [((0, 0), 1, -1), ((-2, 0), -1, 1), ((-2, 1), -1, 1), ((0, 5), 1, 0)]
    for extra in [((-1, 9), -1, 0), ((-1, 9), 1, 0)]:
        problem = Serm([*points, ((-1, -9), 1, 0), extra], ties="stay")
        assert decided(problem).answer == z3_answer(problem.to_json())


def test_a_root_is_written_out_unless_it_would_be_nested():
    def with_first_weight(value):
        """These rows of System (9) say that b = 0 and w₁ = value."""
        pins = [((0, 0), 1, 0), ((0, 0), -1, -1), ((1, 0), 1, f"-{value}"), ((-1, 0), 1, value)]
        return decided(Serm(pins, slack=1)).certificate["witness"]

    assert with_first_weight("1/2")["w"][1].lstrip("-") == "1/2*sqrt(3)"
    assert with_first_weight("sqrt(3)/4").keys() == {"inside", "outside"}


@pytest.mark.parametrize("cost", ["l2", "l1", "linf"])
@pytest.mark.parametrize("regime", ["adversarial", "essentially-adversarial", "arbitrary"])
@pytest.mark.parametrize("answer", ["yes", "no"])
def test_planted_samples(cost, regime, answer):
    for per_point in (False, True):
        options = {"regime": regime, "cost": cost, "answer": answer, "per_point": per_point}
        problem = generate("planted", size=3, points=20 if per_point else 150, **options)
        result = decided(problem)
        assert result.answer == answer
        if answer == "no":
            assert decided(Serm(problem.sample.take(result.facts["conflict"]))).answer == "no"


def test_mixed_round_costs_say_why_they_are_undecided():
    """The ellipse covers the disc, and just touches it."""
    wider = {"norm": "quadratic", "matrix": [["1/2", "1/4"], ["1/4", "7/8"]]}
    result = solve(Serm([((0, 0), 1, 1), ((0, 0), -1, 1, wider)]))
    assert (result.answer, result.certificate) == ("unknown", None)
    assert "no complete method" in result.reason


def test_multiples_of_one_seminorm_are_one_cost():
    costs = [{"norm": "quadratic", "matrix": [[2 * k, k], [k, 2 * k]]} for k in (1, 4)]
    assert Serm([((0, 0), 1, 1, cost) for cost in costs]).sample.shared is not None


def test_a_time_out_is_unknown():
    result = solve(generate("thm15", size=20, answer="no"), route="branch", timeout=0.05)
    assert (result.answer, result.reason, result.certificate) == ("unknown", "time ran out", None)


def test_doubles_cannot_decide():
    """Rounded to doubles, the negative would coincide with a positive."""
    crowd = [([2**60 + i], 1, 0) for i in range(300)]
    assert decided(Serm([*crowd, ([2**60 - 1], -1, 0)])).answer == "yes"
    assert decided(Serm([*crowd, ([2**60 + 1], -1, 0)])).answer == "no"
    for scale in ("e-400", "e400"):
        far = [([f"{i}{scale}"], 1 if i > 100 else -1, 0) for i in range(300)]
        assert decided(Serm(far)).answer == "yes"


def test_a_large_essentially_adversarial_sample():
    rng = np.random.default_rng(1)
    x, w = rng.normal(size=(100_000, 50)), np.full(50, 50**-0.5)
    y = np.where(x @ w > 0, 1, -1)
    x += np.outer(0.2 * y, w)
    r = np.where(y > 0, rng.uniform(-0.1, 0.1, len(y)), rng.uniform(0.1, 0.15, len(y)))
    result = decided(Serm.from_arrays(x, y, r))
    assert (result.answer, result.route) == ("yes", "thm14.1")


def test_the_credit_table_is_inseparable(published):
    result = decided(load(published / "tables/credit_processed.csv", label=1, reward="1/2"))
    assert result.answer == "no"
    assert len(result.facts["conflict"]) <= 20
