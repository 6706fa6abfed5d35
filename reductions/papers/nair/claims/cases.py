"""Small universes for the claims on strategic representation. Sets print as `ab`."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, product

from exact.model import items as model
from reductions.papers.sundaram.claims.cases import subsets_of


class Set(int):
    def __repr__(self) -> str:
        return "".join(a for j, a in enumerate("abcdefgh") if self >> j & 1) or "∅"


def sets(q: int, low: int = 0, high: int | None = None) -> list[Set]:
    """The sets of q attributes with sizes from low to high, smallest first."""
    sizes = range(low, (q if high is None else high) + 1)
    return [Set(x) for size in sizes for x in model.subsets(2**q - 1, size)]


def families(q: int, k: int) -> list[tuple[Set, ...]]:
    return subsets_of(sets(q, k, k))


def settings(most: int) -> Iterator[dict[str, int]]:
    """Every q ≤ most, with 1 ≤ k ≤ k₂ ≤ q and 1 ≤ k₁ ≤ k₂."""
    for q in range(1, most + 1):
        for k2 in range(1, q + 1):
            yield from (
                {"q": q, "k": k, "k1": k1, "k2": k2}
                for k, k1 in product(range(1, k2 + 1), repeat=2)
            )


def table(chosen: Iterable[int]) -> int:
    """A set of items, or a function that is +1 on them, as one bit mask."""
    return sum(1 << x for x in chosen)


def induced_table(q: int, k1: int, k2: int, accepted: Iterable[int]) -> int:
    h = set(accepted).__contains__
    return table(x for x in range(2**q) if model.induced(h, x, k1, k2))


@cache
def induced_class(q: int, k: int, k1: int, k2: int) -> list[int]:
    """F_k, with one table for each family. A family accepts what any of its members accepts."""
    tables = [0]
    for t in sets(q, k, k):
        own = induced_table(q, k1, k2, (z for z in range(2**q) if model.contains_member([t], z)))
        tables += [each | own for each in tables]
    return tables


def samples(items: list[Set]) -> Iterator[dict[Set, int]]:
    """Every labelled subset of the items, smallest first."""
    for size in range(1, len(items) + 1):
        for chosen, labels in product(combinations(items, size), product((1, -1), repeat=size)):
            yield dict(zip(chosen, labels, strict=True))


def least_error(tables: Iterable[int], sample: dict[Set, int]) -> int:
    """By brute force over a class."""
    seen, positive = table(sample), table(x for x, y in sample.items() if y > 0)
    return min(((f ^ positive) & seen).bit_count() for f in tables)
