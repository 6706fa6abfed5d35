"""Theorem 14's polynomial cases, and the one for ℓ₁."""

from collections.abc import Callable
from functools import reduce
from itertools import combinations, product
from typing import Any

import z3

from exact.engines.simplex import Optimum, Row, Simplex
from exact.model.outcome import misclassified
from exact.model.sample import Classifier
from exact.numbers.field import ONE, ZERO, Q, size
from exact.numbers.vectors import dot
from exact.strategic.serm.inside import find_inside
from exact.strategic.serm.polyhedron import Polyhedron, unit_row
from reductions.papers.claim import Evidence, claim, separable
from reductions.papers.sundaram.claims.cases import line_samples, random_cost, random_sample
from reductions.papers.sundaram.families import thm10
from reductions.problems.learning.serm import Agent, Serm
from reductions.prover.lemmas import Lemma


def rescaled(b: Any, alpha: Any, m: Any) -> Any:
    return b / alpha + (1 / alpha - 1) * m


def _agrees(route: str) -> Callable[[Serm], bool]:
    return lambda sample: separable(sample, route) == separable(sample, "branch")


@claim("thm14.1")
def situation_1(run: Evidence) -> None:
    """For an essentially adversarial sample with one seminorm, relaxing l*(w) = 1 to l*(w) ≤ 1
    loses nothing, so one convex program decides SERM."""
    s, b, r, m, alpha, slack = z3.Reals("s b r m α ε")
    scale, new = [alpha > 0, alpha <= 1], s / alpha + rescaled(b, alpha, m)
    lemmas = [
        Lemma(
            "With α = l*(w) and max⁺ ≤ m ≤ min⁻, the map w/α, b/α + (1/α − 1)·m keeps a "
            "positive's row.",
            [*scale, r <= m, s + b >= -r],
            new >= -r,
        ),
        Lemma(
            "It keeps a negative's row, with the slack ε/α.",
            [*scale, r >= m, slack > 0, s + b <= -r - slack],
            new <= -r - slack / alpha,
        ),
        Lemma(
            "Where l*(w) = 0 nobody gains by moving, and b + m gives a positive its label.",
            [r <= m, s + b >= -r],
            s + b + m >= 0,
        ),
        Lemma(
            "It gives a negative its label too.",
            [r >= m, slack > 0, s + b <= -r - slack],
            s + b + m < 0,
        ),
    ]
    prose = [
        "l*(w/α) = l*(w)/α, and these rows are the outcome rule",
        "a classifier with l*(w) = ∞ gives every agent its wish, and is outside the convex program",
    ]
    run.lemmas("the rescaling, for all samples and l*(w) < ∞", lemmas, prose)
    rewards = {1: range(-2, 2), -1: range(1, 4)}
    drawn = (
        random_sample(run.rng, rewards, lambda d: [random_cost(run.rng, d)])
        for _ in range(run.bound(200, 3000))
    )
    run.sampled(
        "it agrees with the general search, for every kind of cost", drawn, _agrees("thm14.1")
    )

    def tight(sample: Serm) -> bool:
        relaxed = find_inside(Polyhedron(sample.sample, sample.sample.duals[0], "unit"))
        return isinstance(relaxed, dict) == separable(sample)

    run.without("min⁻ ≥ max⁺", ({"sample": each} for each in line_samples([-1, 0, 1])), tight)


def program_row(y: int, score: Any, r: Any, dual: Any) -> Any:
    return score >= -r * dual if y > 0 else -score >= r * dual + 1


def _program_is_feasible(sample: Serm) -> bool:
    """By Z3, which shares nothing with our solver. Each cost is a weighted ℓ₁ or ℓ∞."""
    w, b, solver = z3.RealVector("w", sample.sample.d), z3.Real("b"), z3.Solver()
    for (x, y, r), agent in zip(sample.points, sample.agents(), strict=True):
        seminorm = agent.cost.seminorm
        assert seminorm.weights is not None
        sizes = [z3.Abs(wj) / int(str(a)) for wj, a in zip(w, seminorm.weights, strict=True)]
        greatest = reduce(lambda a, b: z3.If(a >= b, a, b), sizes)
        dual = greatest if seminorm.norm == "l1" else z3.Sum(sizes)
        solver.add(
            program_row(y, z3.Sum([a * wj for a, wj in zip(x, w, strict=True)]) + b, r, dual)
        )
    return bool(solver.check() == z3.sat)


@claim("thm14.2")
def situation_2(run: Evidence) -> None:
    """For an adversarial sample with a seminorm per point, this convex program decides SERM:
    w·x + b ≥ −r·l*(w) for positives, and −(w·x + b) ≥ r·l*(w) + 1 for negatives."""

    def seminorms(d: int) -> list[dict[str, Any]]:
        norms = ("l1", "linf") * 2
        return [
            {"norm": norm, "weights": [run.rng.randint(1, 3) for _ in range(d)]} for norm in norms
        ]

    rewards = {1: range(-3, 1), -1: range(4)}
    drawn = (random_sample(run.rng, rewards, seminorms) for _ in range(run.bound(100, 2000)))
    run.sampled(
        "Z3's answer on the program is the certified answer, with a polyhedral cost per point",
        drawn,
        lambda sample: _program_is_feasible(sample) == separable(sample),
    )

    def convex(sample: Serm) -> bool:
        """The sum of two solutions is one."""
        solutions = [
            h for h in product((-1, 1), range(-3, 4)) if sample.is_solution(([h[0]], h[1]))
        ]
        return all(
            sample.is_solution(([v + w], a + b)) for (v, a), (w, b) in combinations(solutions, 2)
        )

    run.without(
        "min⁻ ≥ 0 ≥ max⁺, for convexity", ({"sample": s} for s in line_samples([-1, 0, 1])), convex
    )


def satisfies_printed(sample: Serm, h: Classifier) -> bool:
    """System (11) on the line, where l*(w) = |w|."""
    dual = size(h.w.get(0, ZERO))
    return all(y * (dot(x, h.w) + h.b + r * dual) >= 0 for x, y, r, _ in sample.agents())


@claim(
    "thm14.2.printed",
    repair="The system is homogeneous, so w = 0, b = 0 always satisfies it. Add 1 to each "
    "negative's right-hand side (thm14.2). The theorem stands, and needs no binary search.",
)
def printed(run: Evidence) -> None:
    """System (11), as printed, is feasible only for separable samples."""
    samples = ({"sample": each} for each in line_samples([-1, 1]) if each.sample.adversarial)
    run.search(
        samples,
        lambda sample: separable(sample) or not satisfies_printed(sample, Classifier({}, ZERO)),
    )


@claim(
    "thm14.2.learnable",
    repair="Claim only that SERM is efficient in situation 2, as Remark 16 does.",
)
def learnable(run: Evidence) -> None:
    """In situation 2, every classifier with no training loss generalises."""

    def population(m: int) -> Serm:
        negatives = thm10.agents(2 * m, [-1] * (2 * m))
        return Serm(
            [*negatives, Agent({0: Q(10), 1: Q(10)}, 1, ZERO, negatives[0].cost)], dimension=2
        )

    def generalises(m: int, _population: Serm) -> bool:
        """Unless, whichever m negatives were seen, some classifier errs on just the other m."""
        wrong = (
            misclassified(_population.sample, thm10.realiser(2 * m, sum(1 << i for i in unseen)))
            == list(unseen)
            for unseen in combinations(range(2 * m), m)
        )
        return not all(wrong)

    m = run.bound(3, 4)
    run.search([{"m": m, "_population": population(m)}], generalises)
    run.verdict.notes.append(
        f"The population is {2 * m} of Theorem 10's agents as negatives, and the positive (10, "
        "10). "
        f"Whichever {m} negatives are seen, a classifier fits them and errs on all the others."
    )


def faces(d: int) -> list[tuple[int, int]]:
    """The dual of ℓ₁ is 1 just on the faces side·wⱼ = 1 of the cube."""
    return list(product(range(d), (1, -1)))


@claim("serm.l1")
def under_l1(run: Evidence) -> None:
    """Not in the paper: with one shared ℓ₁ cost, 2d linear programs decide SERM for any rewards."""

    def test(sample: Serm) -> bool:
        s = sample.sample
        rows = [unit_row(s, i) for i in range(len(s))]
        rows += [Row({j: ONE * side}, -ONE, False, ()) for j, side in product(range(s.d), (1, -1))]
        programs = (
            Simplex(range(s.d + 1), [*rows, Row({j: ONE * side}, ONE, False, ())])
            for j, side in faces(s.d)
        )
        return any(isinstance(lp.maximise(None), Optimum) for lp in programs) == separable(sample)

    rewards = dict.fromkeys((1, -1), range(-8, 9))
    drawn = (random_sample(run.rng, rewards, lambda d: ["l1"]) for _ in range(run.bound(300, 3000)))
    run.sampled("the programs agree with certified answers", drawn, test)
