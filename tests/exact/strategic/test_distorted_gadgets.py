"""Theorem 15's route under a linear map with its quadratic cost, and under noise."""

import random
from fractions import Fraction
from itertools import product

import pytest
from helpers import decided

from benchmarks.distortions import noisy, sheared
from exact.check.shared_cost import Unit
from exact.errors import Rejected
from exact.model.costs import Cost, Seminorm
from exact.numbers.field import ONE, Q
from exact.proofs import serm, zero_one
from reductions import check, generate
from reductions.problems import Serm

DISTORTIONS = {
    "sheared": sheared,
    "noisy": noisy,
    "noisy rewards": lambda problem, seed: noisy(problem, seed, rewards=True),
    "both": lambda problem, seed: noisy(sheared(problem, seed), seed, 24, rewards=True),
}


@pytest.mark.parametrize("answer", ["yes", "no"])
@pytest.mark.parametrize("kind", DISTORTIONS)
@pytest.mark.parametrize(
    "options", [{"size": 16, "bits": 40}, {"size": 16, "disguise": True}, {"size": 7}]
)
def test_a_distorted_gadget_keeps_its_answer_and_its_route(options, kind, answer):
    problem = DISTORTIONS[kind](generate("thm15", answer=answer, seed=8, **options), 8)
    result = decided(problem, timeout=60)
    assert (result.answer, result.route[:3]) == (answer, "box")


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_weights_and_other_norms(answer):
    gadget = generate("thm15", size=9, answer=answer, disguise=True)
    weights = tuple(Q(j + 2, 3) for j in range(9))
    stretched = gadget.with_agents(
        a._replace(
            x={j: x / weights[j] for j, x in a.x.items()}, cost=Cost(Seminorm("l2", weights))
        )
        for a in gadget.agents()
    )
    boxed = noisy(generate("thm15", size=12, answer=answer, cost="linf", disguise=True), 0)
    for problem in (stretched, boxed):
        result = decided(problem, timeout=60)
        assert (result.answer, result.route[:3]) == (answer, "box")


def test_noise_of_any_size_agrees_with_branching():
    """Loud noise changes the answer, and then the fast path must follow it or stand aside."""
    rng, seen = random.Random(0), set()
    for seed, digits in product(range(4), (3, 5, 6, 7, 9)):
        numbers = [rng.randint(1, 40) for _ in range(3)]
        numbers.append(abs(numbers[0] + numbers[1] - numbers[2]) + seed % 2 or 2)
        gadget = generate("thm15", numbers=numbers, disguise=seed > 1, seed=seed * (seed > 1))
        problem = noisy(gadget, seed, digits, rewards=True)
        result = decided(problem)
        assert result.answer == decided(problem, route="branch").answer
        seen.add((result.answer, result.route[:3] == "box"))
    assert {("yes", True), ("no", True), ("no", False)} <= seen


def test_a_frame_that_understates_the_cost_is_rejected():
    problem = noisy(generate("thm15", size=9, answer="no", disguise=True), 0)
    certificate = decided(problem).certificate
    kind, _, weights = certificate["proof"]["unit"][0]
    weights[3] = str(Fraction(weights[3]) * (1 - Fraction(1, 10**30)))
    assert kind == "frame" and "another norm" in check(problem, certificate).reason


def test_an_accepted_frame_is_never_below_the_level():
    rng, accepted = random.Random(0), 0
    cost = {"norm": "quadratic", "matrix": [[2, 1], [1, 3]]}
    sample = Serm([((0, 0), 1, 1)], cost=cost).sample
    for _ in range(400):
        forms = [[Q(rng.randint(-3, 3)) for _ in range(2)] for _ in range(2)]
        g = [Q(rng.randint(1, 9), 12) for _ in range(2)]
        step = serm.Frame(tuple(tuple((j, x) for j, x in enumerate(f) if x) for f in forms), g)
        try:
            Unit(sample, sample.shared).reframed(step)
        except Rejected:
            continue
        accepted += 1
        for u, v in product(range(-4, 5), range(5)):
            claimed = sum(weight * (a * u + b * v) ** 2 for weight, (a, b) in zip(g, forms))
            assert claimed >= Q(3 * u * u - 2 * u * v + 2 * v * v, 5)
    assert 10 < accepted < 390


def test_rounding_a_weight_loses_no_corner():
    """w = 1 meets the row w ≥ 1. Rounded down, the weight 2/5 would seem to rule it out."""
    sample = Serm([((0,), 1, 1)]).sample
    case = Unit(sample, sample.shared).bounded(0, 1, -ONE).bounded(0, -1, -ONE)
    for bound, refuted in ((ONE, False), (Q(2), True)):
        known = case.assuming(case.row(serm.Box(0, 1))._replace(c=bound))
        step = serm.Corners(((serm.Term(Q(1, 5), serm.Known(0)),),), zero_one.Drat(()))
        if refuted:
            known.corners(step)
        else:
            with pytest.raises(Rejected):
                known.corners(step)
