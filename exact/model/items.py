"""Strategic representation (Nair et al.): items are sets, and the system shows a part of each.

Sets are bit masks over the attributes.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations, islice
from math import comb

from exact import limits
from exact.budget import spend
from exact.errors import InputError
from exact.model.constraints import Constraints

SETS_PER_UNIT = 1000  # of work


def subsets(x: int, size: int) -> Iterator[int]:
    """There may be millions, so the budget is asked between slices of them."""
    found = map(sum, combinations([1 << j for j in range(x.bit_length()) if x >> j & 1], size))

    def slices() -> Iterator[Iterator[int]]:
        for left in range(comb(x.bit_count(), size), 0, -SETS_PER_UNIT):
            spend(min(left / SETS_PER_UNIT, 1))
            yield islice(found, SETS_PER_UNIT)

    return chain.from_iterable(slices())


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
        limits.at_most(limits.ENUMERATION, self.part_count, "the number of k-subsets of the items")

    @cached_property
    def part_count(self) -> int:
        return sum(comb(x.bit_count(), self.k) for x, _ in self.counts)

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
            spend(len(parts) / SETS_PER_UNIT)
            members = sorted(variable[t] for t in parts if t in variable)
            hard.clauses += [[*members, wrong]] if y > 0 else [[-v, wrong] for v in members]
        return hard, weights

    def shown(self, family: set[int], x: int) -> int | None:
        """A member of the family that makes the user accept x, if there is one."""
        if len(family) >= comb(x.bit_count(), self.k):
            return next(filter(family.__contains__, self.parts_of(x)), None)
        if x.bit_count() < self.k1:
            return None
        spend(len(family) / SETS_PER_UNIT)
        return next((t for t in family if t & x == t), None)

    def accepted(self, family: set[int]) -> list[bool]:
        return [self.shown(family, x) is not None for x, _ in self.counts]

    def misjudged(self, accepted: list[bool]) -> int:
        entries = zip(accepted, self.labels, self.counts.values(), strict=True)
        return sum(count for yes, y, count in entries if yes != (y > 0))

    def errors(self, family: set[int]) -> int:
        return self.misjudged(self.accepted(family))
