"""Strategic representation (Nair et al.): items are sets, and the system shows a part of each.

Sets are bit masks over the attributes.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import comb

from exact import limits
from exact.errors import InputError
from exact.model.constraints import Constraints


def subsets(x: int, size: int) -> Iterator[int]:
    return map(sum, combinations([1 << j for j in range(x.bit_length()) if x >> j & 1], size))


def representations(x: int, k1: int, k2: int) -> Iterator[int]:
    return (z for size in range(k1, k2 + 1) for z in subsets(x, size))


def induced(h: Callable[[int], bool], x: int, k1: int, k2: int) -> bool:
    """f_h(x): the system shows a representation that h accepts, if there is one."""
    return any(map(h, representations(x, k1, k2)))


def contains_member(family: Collection[int], z: int) -> bool:
    """The h in H_k of this family of k-sets."""
    return any(t & z == t for t in family)


@dataclass(eq=False)
class Items:
    """A labelled sample, as (set, label) → how many times it occurs."""

    counts: dict[tuple[int, int], int]
    k: int
    k1: int
    k2: int

    def __post_init__(self) -> None:
        if not (1 <= self.k <= self.k2 and 1 <= self.k1 <= self.k2):
            raise InputError("the sizes must satisfy 1 ≤ k ≤ k2 and 1 ≤ k1 ≤ k2")
        work = sum(comb(x.bit_count(), self.k) for x, _ in self.counts)
        limits.at_most(limits.ENUMERATION, work, "the number of k-subsets of the items")

    def parts_of(self, x: int) -> Iterable[int]:
        """The k-sets that would make the user accept x."""
        return subsets(x, self.k) if x.bit_count() >= self.k1 else ()

    @cached_property
    def parts(self) -> list[frozenset[int]]:
        """For each entry of `counts`. A realisable sample never needs them stored."""
        return [frozenset(self.parts_of(x)) for x, _ in self.counts]

    @cached_property
    def labels(self) -> list[int]:
        return [y for _, y in self.counts]

    @cached_property
    def candidates(self) -> list[int]:
        """The k-sets that a family could gain by."""
        entries = zip(self.parts, self.labels, strict=True)
        return sorted({t for parts, y in entries if y > 0 for t in parts})

    def as_maxsat(self) -> tuple[Constraints, dict[int, int]]:
        """Hard clauses, and the weight of each variable that stands for an error.

        The first variables pick the `candidates`.
        """
        variable = {t: v for v, t in enumerate(self.candidates, 1)}
        hard = Constraints(len(variable) + len(self.counts))
        weights = dict(enumerate(self.counts.values(), len(variable) + 1))
        for wrong, parts, y in zip(weights, self.parts, self.labels, strict=True):
            members = sorted(variable[t] for t in parts if t in variable)
            hard.clauses += [[*members, wrong]] if y > 0 else [[-v, wrong] for v in members]
        return hard, weights

    def accepted(self, family: set[int]) -> list[bool]:
        def accepts(x: int) -> bool:
            if len(family) < comb(x.bit_count(), self.k):
                return x.bit_count() >= self.k1 and contains_member(family, x)
            return not family.isdisjoint(self.parts_of(x))

        return [accepts(x) for x, _ in self.counts]

    def errors(self, family: set[int]) -> int:
        entries = zip(self.accepted(family), self.labels, self.counts.values(), strict=True)
        return sum(count for accepted, y, count in entries if accepted != (y > 0))
