"""Learning and payoffs in strategic representation. The statements are this project's own."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations_with_replacement, product
from typing import Any

from exact.model.items import Items
from exact.strategic.representation import learners, users
from reductions.builtin.vertex_cover_to_representation import hardness
from reductions.core.solving import solve
from reductions.papers.claim import Case, Evidence, claim
from reductions.papers.nair.claims.cases import (
    Set,
    families,
    induced_class,
    least_error,
    samples,
    sets,
    settings,
)
from reductions.papers.sundaram.claims.cases import subsets_of
from reductions.problems.graphs.vertex_cover import VertexCover
from reductions.problems.learning.representation import Representation
from reductions.shapes.graphs import small_graphs
from reductions.verifier.trial import passes

TRIANGLE = [(0b011, 1), (0b101, -1), (0b110, -1)]  # ab+, ac−, bc−


def _sizes(low: int, high: int) -> list[dict[str, int]]:
    """A greater k₂ induces the same F_k, so the least one stands for all."""
    return [s for s in settings(high) if s["q"] >= low and s["k2"] == max(s["k"], s["k1"])]


def _every_sample(least: Any) -> Iterator[Case]:
    return (
        {**s, "sample": sample} for s in _sizes(1, 3) for sample in samples(sets(s["q"], least(s)))
    )


def _random_samples(run: Evidence, least: Any, realisable: bool) -> Iterator[Case]:
    for s, _ in product(_sizes(4, run.bound(4, 5)), range(run.bound(20, 100))):
        f = run.rng.choice(induced_class(**s)) if realisable else run.rng.getrandbits(32)
        items = run.rng.choices(sets(s["q"], least(s)), k=8)
        yield {**s, "sample": {x: 1 if f >> x & 1 else -1 for x in items}}


@claim("rep.alg")
def alg(run: Evidence) -> None:
    """On a realisable sample, Alg attains the least error over H_k. It keeps the k-subsets of
    positive items that lie in no negative item."""

    def test(q: int, k: int, k1: int, k2: int, sample: dict[Set, int]) -> bool:
        items = Items(dict.fromkeys(sample.items(), 1), k, k1, k2)
        return items.errors(learners.alg(items)) == least_error(induced_class(q, k, k1, k2), sample)

    def realisable(q: int, k: int, k1: int, k2: int, sample: dict[Set, int]) -> bool:
        return not least_error(induced_class(q, k, k1, k2), sample)

    cases = (case for case in _every_sample(lambda s: 1) if realisable(**case))
    run.exhaustive("every realisable sample, for q ≤ 3", cases, test)
    run.sampled("random ones beyond", _random_samples(run, lambda s: 1, realisable=True), test)
    run.without("the sample is realisable", _every_sample(lambda s: 1), test)


@claim("rep.approximation")
def approximation(run: Evidence) -> None:
    """On items of size at least k, the least error over H_k is at most that over H_(k−1)."""

    def test(q: int, k: int, k1: int, k2: int, sample: dict[Set, int]) -> bool:
        lower, upper = (
            least_error(induced_class(q, order, k1, k2), sample) for order in (max(k - 1, 1), k)
        )
        return upper <= lower

    def above_one(cases: Iterator[Case]) -> Iterator[Case]:
        return (case for case in cases if case["k"] > 1)

    run.exhaustive("every sample, for q ≤ 3", above_one(_every_sample(lambda s: s["k"])), test)
    run.sampled(
        "random ones beyond", above_one(_random_samples(run, lambda s: s["k"], False)), test
    )
    run.without("item sizes ≥ k", above_one(_every_sample(lambda s: 1)), test)


def _system_earns(masses: tuple[int, ...], k2: int) -> set[Fraction]:
    """Against each best user, over every k ≤ k₂."""
    earned = [
        users.strategic(Items(dict(zip(TRIANGLE, masses, strict=True)), k, 1, k2), set(family))
        for k in range(1, k2 + 1)
        for family in families(3, k)
    ]
    return {each.system for each in earned if each.user == max(earned).user}


@claim("rep.k2")
def smaller_k2(run: Evidence) -> None:
    """A smaller k₂ can pay the system more against the best user. With masses 3 : 1 : 1 on the
    items ab+, ac− and bc−, it earns 4/5 at k₂ = 1 and 3/5 at k₂ = 2."""

    def as_stated(masses: tuple[int, ...]) -> bool:
        return [_system_earns(masses, k2) for k2 in (1, 2)] == [{Fraction(4, 5)}, {Fraction(3, 5)}]

    def never_less(masses: tuple[int, ...]) -> bool:
        return max(_system_earns(masses, 1)) >= min(_system_earns(masses, 2))

    run.exhaustive("every user on this distribution", [{"masses": (3, 1, 1)}], as_stated)
    others = ({"masses": masses} for masses in sorted(product(range(1, 4), repeat=3), key=sum))
    run.without("this distribution (others pay less)", others, never_less)


@claim("rep.naive")
def naive(run: Evidence) -> None:
    """Against a naive user, a lower k₁ never pays the system less."""

    def cases(q: int, liked: Any) -> Iterator[Case]:
        sizes = combinations_with_replacement(range(2, q + 1), 2)
        return (
            {"q": q, "k1": k1, "k2": k2, "worthwhile": v} for (k1, k2), v in product(sizes, liked)
        )

    def test(q: int, k1: int, k2: int, worthwhile: Any) -> bool:
        """Item by item, which covers every distribution."""
        value = {int(z): 1 if z in worthwhile else -1 for z in sets(q)}
        return all(
            users.naive(Items({(x, y): 1}, 1, k1 - 1, k2), value.__getitem__).system
            >= users.naive(Items({(x, y): 1}, 1, k1, k2), value.__getitem__).system
            for x, y in value.items()
        )

    run.exhaustive(
        "every value function's signs, for q = 3", cases(3, subsets_of(sets(3, 1))), test
    )
    liked = [run.rng.sample(sets(5, 1), 6) for _ in range(run.bound(5, 100))]
    run.sampled("random ones, for q = 5", cases(5, liked), test)


@claim("rep.hardness")
def hard(run: Evidence) -> None:
    """Not in the paper: the least error over H_k is NP-hard for each k, if k₁ ≤ k and items may
    have k + 1 attributes. Vertex Cover reduces to it."""
    most = run.bound(4, 6)

    def cases() -> Iterator[Case]:
        graphs = (graph for n in range(1, most + 1) for graph in small_graphs(n))
        covers = (VertexCover(graph, k) for graph in graphs for k in range(len(graph) + 1))
        return ({"k": k, "cover": cover} for cover, k in product(covers, (1, 2, 3)))

    def test(k: int, cover: VertexCover) -> bool:
        return passes(hardness(k), cover)

    def with_larger_k1(k: int, cover: VertexCover) -> bool:
        target = Representation(hardness(k)(cover).items, k, k1=k + 1, errors=cover.k)
        return target.decide().answer == solve(cover).answer

    run.exhaustive(
        f"the reduction and both maps, for k ≤ 3 and every graph of up to {most} nodes",
        cases(),
        test,
    )
    run.without("k₁ ≤ k", cases(), with_larger_k1)
