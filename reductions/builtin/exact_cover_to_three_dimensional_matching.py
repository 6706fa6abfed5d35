"""Exact Cover → 3-Dimensional Matching, after Karp (1972)."""

from itertools import pairwise, product

from exact.model.solutions import Solution
from reductions.core.reduction import built_in
from reductions.problems.sets.exact_cover import ExactCover
from reductions.problems.sets.three_dimensional_matching import ThreeDimensionalMatching


@built_in(
    ExactCover, ThreeDimensionalMatching, lambda n, m: {"n": n * m + 1, "m": (n * m + 1) ** 2}
)
def exact_cover_to_three_dimensional_matching(source: ExactCover) -> ThreeDimensionalMatching:
    """Each coordinate has a value for each pair of a set and an element of it. A set is out if each
    of its pairs p takes (p, p, p) with a filler in place of the first p, and in if each takes (its
    element, p, the set's next pair). The fillers are the pairs that stand for no element."""
    pairs = [(i, e) for i, members in enumerate(source.sets) for e in members]
    first = {e: p for p, (_, e) in reversed(list(enumerate(pairs)))}
    if len(first) < len(source.universe):
        return ThreeDimensionalMatching(1, [])
    points: list[list[int]] = []
    for i in range(len(source.sets)):
        own = [p for p, pair in enumerate(pairs) if pair[0] == i]
        points += ([first[pairs[p][1]], p, q] for p, q in pairwise([*own, *own[:1]]))
    fillers = sorted(set(range(len(pairs))) - set(first.values()))
    points += ([filler, p, p] for filler, p in product(fillers, range(len(pairs))))
    return ThreeDimensionalMatching(len(pairs), points)


@exact_cover_to_three_dimensional_matching.forward
def _(source: ExactCover, chosen: Solution) -> Solution:
    owners = [i for i, members in enumerate(source.sets) for _ in members]
    out = [p for p, i in enumerate(owners) if i not in chosen]
    filled = {(filler + 1) * len(owners) + p for filler, p in enumerate(out)}
    return filled | {p for p, i in enumerate(owners) if i in chosen}


@exact_cover_to_three_dimensional_matching.backward
def _(source: ExactCover, chosen: Solution) -> Solution:
    owners = [i for i, members in enumerate(source.sets) for _ in members]
    return {owners[p] for p in chosen if p < len(owners)}
