"""Exact Cover and Set Cover. A solution is a set of indices into `sets`."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, fields, replace
from itertools import combinations
from random import Random
from typing import Any, Self

from exact.errors import InputError
from exact.model.constraints import Constraints
from reductions.core.problem import Selection
from reductions.shapes.json_values import in_order, label, names
from reductions.shapes.validation import listed, whole


@dataclass
class SetSystem(Selection):
    universe: list[Hashable]
    sets: list[list[Hashable]]
    reads_json = True

    def __post_init__(self) -> None:
        def members(value: Any, what: str) -> list[Hashable]:
            return in_order(set(map(label, listed(value, what))))

        self.universe = members(self.universe, "universe")
        self.sets = [members(s, f"sets[{i}]") for i, s in enumerate(listed(self.sets, "sets"))]
        if not {e for s in self.sets for e in s} <= set(self.universe):
            raise InputError("a set has an element that is not in the universe")

    def ground(self) -> range:
        return range(len(self.sets))

    def coverage(self, chosen: set[int]) -> list[int]:
        counts = Counter(e for i in chosen for e in self.sets[i])
        return [counts[e] for e in self.universe]

    def holders(self) -> list[list[int]]:
        """For each element, the variables of the sets that hold it."""
        found: dict[Hashable, list[int]] = {e: [] for e in self.universe}
        for v, members in enumerate(self.sets, 1):
            for e in members:
                found[e].append(v)
        return list(found.values())

    def sizes(self) -> dict[str, int]:
        return {"n": len(self.universe), "m": len(self.sets)}

    @classmethod
    def _with_each_bound(cls, n: int, sets: list[Any]) -> list[Self]:
        bounds = [[k] for k in range(len(sets) + 1)] if len(fields(cls)) > 2 else [[]]
        return [cls(list(range(n)), sets, *bound) for bound in bounds]

    @classmethod
    def small_cases(cls, size: int) -> Iterator[Self]:
        """The numbers of elements and of distinct sets add up to `size`."""
        for n in range(1, size + 1):
            every = [part for k in range(n + 1) for part in combinations(range(n), k)]
            for sets in combinations(every, size - n):
                yield from cls._with_each_bound(n, list(sets))

    @classmethod
    def random_case(cls, rng: Random, size: int) -> Self:
        sets = [rng.sample(range(size), rng.randint(1, (size + 1) // 2)) for _ in range(size + 2)]
        return rng.choice(cls._with_each_bound(size, sets))

    def simpler(self) -> Iterator[Self]:
        for i in self.ground():
            yield replace(self, sets=self.sets[:i] + self.sets[i + 1 :])
        for e in self.universe if len(self.universe) > 1 else ():
            universe, *sets = ([x for x in s if x != e] for s in [self.universe, *self.sets])
            yield replace(self, universe=universe, sets=sets)

    def to_json(self) -> dict[str, Any]:
        return self._fields_to_json(universe=names(self.universe), sets=list(map(names, self.sets)))


@dataclass
class ExactCover(SetSystem):
    """Do some of the sets hold each element exactly once?"""

    def accepts(self, chosen: set[int]) -> bool:
        return all(count == 1 for count in self.coverage(chosen))

    def constraints(self) -> Constraints:
        bits = Constraints(len(self.sets))
        for variables in self.holders():
            bits.row(variables, 1, 1)
        return bits


@dataclass
class SetCover(SetSystem):
    """Do at most k of the sets hold every element?"""

    k: int

    def __post_init__(self) -> None:
        super().__post_init__()
        self.k = whole(self.k, "k")

    def accepts(self, chosen: set[int]) -> bool:
        return len(chosen) <= self.k and all(self.coverage(chosen))

    def constraints(self) -> Constraints:
        bits = Constraints(len(self.sets), self.holders())
        bits.row(range(1, len(self.sets) + 1), high=self.k)
        return bits

    def simpler(self) -> Iterator[Self]:
        yield from super().simpler()
        if self.k:
            yield replace(self, k=self.k - 1)
