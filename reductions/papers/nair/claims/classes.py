"""The classes H_k and F_k of Nair, Ghalme, Talgam-Cohen and Rosenfeld (ICML 2022).

These statements are this project's formulations of the paper's prose.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement, product
from math import comb
from typing import Any

from exact.strategic.games.shattering import dimension
from reductions.papers.claim import Case, Evidence, claim
from reductions.papers.nair.claims.cases import (
    Set,
    families,
    induced_class,
    induced_table,
    sets,
    settings,
    table,
)
from reductions.papers.sundaram.claims.cases import subsets_of


def member_weight(n: int, k: int) -> int:
    return sum(comb(n, i) for i in range(k + 1))


def _universes(run: Evidence) -> tuple[str, list[dict[str, int]]]:
    most = run.bound(4, 5)
    return f"every k, k₁ and k₂, for q ≤ {most}", list(settings(most))


def _windows(base: list[dict[str, int]]) -> Iterator[dict[str, int]]:
    """Items of the sizes lo … n, of which some can be accepted."""
    for each in base:
        for lo, n in combinations_with_replacement(range(1, each["q"] + 1), 2):
            if max(each["k"], each["k1"], lo) <= n:
                yield {**each, "lo": lo, "n": n}


@claim("rep.induced")
def induced(run: Evidence) -> None:
    """On items of size at least k₁, the induced f_h has the same weights as h ∈ H_k."""

    @cache
    def weighed(q: int, k: int, family: tuple[Set, ...]) -> list[int]:
        """The sets on which the weights add up to more than 0."""
        weight = {t: member_weight(q, k) if t in family else -1 for t in sets(q, 0, k)}
        return [z for z in range(2**q) if sum(w for t, w in weight.items() if t & z == t) > 0]

    def test(q: int, k: int, k1: int, k2: int, family: tuple[Set, ...], _items: int) -> bool:
        h = weighed(q, k, family)
        return not (induced_table(q, k1, k2, h) ^ table(h)) & _items

    def cases(all_sizes: bool) -> Iterator[Case]:
        for each in universes:
            items = table(sets(each["q"], 0 if all_sizes else each["k1"]))
            yield from (
                {**each, "family": p, "_items": items} for p in families(each["q"], each["k"])
            )

    text, universes = _universes(run)
    run.exhaustive(f"every family and item, with {text}", cases(False), test)
    run.without("item sizes ≥ k₁", cases(True), test)


def _choices(run: Evidence, q: int, k1: int, k2: int) -> list[Any]:
    """Every h up to q = 3, and random ones beyond."""
    shown = sets(q, k1, k2)
    return (
        subsets_of(shown)
        if q <= 3
        else [[z for z in shown if run.rng.random() < 0.2] for _ in range(40)]
    )


@claim("rep.matching")
def matching(run: Evidence) -> None:
    """On items of size at least k₂, every choice function h acts like a member of H_k with k =
    k₂."""

    def cases(sizes: range) -> Iterator[Case]:
        for q in sizes:
            for k1, k2 in combinations_with_replacement(range(1, q + 1), 2):
                yield from (
                    {"q": q, "k1": k1, "k2": k2, "accepts": h} for h in _choices(run, q, k1, k2)
                )

    def test(q: int, k1: int, k2: int, accepts: Any) -> bool:
        f, items = induced_table(q, k1, k2, accepts), table(sets(q, k2))
        return any(not (f ^ g) & items for g in induced_class(q, k2, k1, k2))

    def on_all_items(q: int, k1: int, k2: int, accepts: Any) -> bool:
        f = induced_table(q, k1, k2, accepts)
        return any(f in induced_class(q, k, k1, k2) for k in range(1, k2 + 1))

    run.exhaustive("every h, for q ≤ 3", cases(range(1, 4)), test)
    run.sampled("random h beyond", cases(range(4, run.bound(5, 6))), test)
    run.without("item sizes ≥ k₂ (then no k ≤ k₂ will do)", cases(range(1, 4)), on_all_items)


@claim("rep.count")
def count(run: Evidence) -> None:
    """If every k-set is an item with a representation, F_k has 2^C(q, k) members."""

    def test(q: int, k: int, k1: int, k2: int) -> bool:
        return bool(len(set(induced_class(q, k, k1, k2))) == 2 ** comb(q, k))

    text, universes = _universes(run)
    run.exhaustive(text, (each for each in universes if each["k1"] <= each["k"]), test)
    run.without("k₁ ≤ k", universes, test)


def _restricted(q: int, k: int, k1: int, k2: int, lo: int, n: int) -> set[int]:
    items = table(sets(q, lo, n))
    return {f & items for f in induced_class(q, k, k1, k2)}


@claim("rep.hierarchy")
def hierarchy(run: Evidence) -> None:
    """Over all items of sizes lo … n with lo ≥ k, F_(k−1) ⊆ F_k. With s = max(k, k₁, lo) ≤ n, the
    inclusion is strict iff s < q."""

    def test(q: int, k: int, k1: int, k2: int, lo: int, n: int) -> bool:
        lower, upper = (_restricted(q, order, k1, k2, lo, n) for order in (k - 1, k))
        return lower <= upper and (lower < upper) == (max(k, k1, lo) < q)

    text, universes = _universes(run)
    cases = [each for each in _windows(universes) if each["k"] > 1]
    run.exhaustive(
        f"every lo and n, with {text}", (each for each in cases if each["lo"] >= each["k"]), test
    )
    run.without("item sizes ≥ k", cases, test)


@claim("rep.vc")
def vc(run: Evidence) -> None:
    """Over all items of sizes lo … n, VC(F_k) = C(q − s + k, k), with s = max(k, k₁, lo) ≤ n."""

    @cache
    def measured(q: int, functions: tuple[int, ...]) -> int:
        concepts = (table(j for j, f in enumerate(functions) if f >> x & 1) for x in range(2**q))
        return len(dimension(concepts, len(functions), prove=False)[0])

    def test(q: int, k: int, k1: int, k2: int, lo: int, n: int) -> bool:
        functions = tuple(sorted(_restricted(q, k, k1, k2, lo, n)))
        return measured(q, functions) == comb(q - max(k, k1, lo) + k, k)

    text, universes = _universes(run)
    run.exhaustive(f"every lo and n, with {text}", _windows(universes), test)


@claim("rep.subadditive")
def subadditive(run: Evidence) -> None:
    """If g(A ∪ B) ≤ g(A) + g(B) for all A and B, the sign of g induces a member of F_k with k =
    k₁."""

    def obeys(g: dict[Set, int], overlapping: bool) -> bool:
        pairs = combinations_with_replacement(g, 2)
        return all(g[Set(a | b)] <= g[a] + g[b] for a, b in pairs if overlapping or not a & b)

    def small(overlapping: bool) -> Iterator[tuple[int, dict[Set, int]]]:
        for q in (1, 2, 3):
            every = (
                dict(zip(sets(q, 1), v, strict=True)) for v in product((0, 1, 2), repeat=2**q - 1)
            )
            yield from ((q, g) for g in every if obeys(g, overlapping))

    def coverage(q: int) -> tuple[int, dict[Set, int]]:
        """How many of a few random sets z meets, which is subadditive."""
        groups = run.rng.sample(sets(q, 1, 2), 2)
        return q, {z: sum(bool(z & group) for group in groups) for z in sets(q, 1)}

    def cases(functions: Any) -> Iterator[Case]:
        for q, g in functions:
            sizes = combinations_with_replacement(range(1, q + 1), 2)
            yield from ({"q": q, "k1": k1, "k2": k2, "g": g} for k1, k2 in sizes)

    def test(q: int, k1: int, k2: int, g: dict[Set, int]) -> bool:
        return induced_table(q, k1, k2, (z for z in g if g[z] > 0)) in induced_class(q, k1, k1, k2)

    run.exhaustive("every g with values 0, 1 and 2, for q ≤ 3", cases(small(True)), test)
    run.sampled(
        "random coverage functions beyond",
        cases(coverage(4 + i % 2) for i in range(run.bound(10, 100))),
        test,
    )
    run.without("the inequality also holds for overlapping sets", cases(small(False)), test)
