"""The instances of a campaign. Each depends only on the settings and its own number."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import product
from random import Random
from typing import Any

from exact.errors import InputError, quoted
from reductions.builtin import partition_to_serm as thm15
from reductions.core.problem import Problem
from reductions.families import disguise
from reductions.families.hard_numbers import hard_numbers
from reductions.generation.generate import generate
from reductions.problems.learning.serm import Serm

GADGETS: dict[str, Callable[[list[int]], Serm]] = {
    "thm15": lambda numbers: thm15.gadget(thm15.padded(numbers)),
    "system9": lambda numbers: thm15.gadget(thm15.padded(numbers), system9=True),
    "thm15-linf": lambda numbers: thm15.gadget(numbers, norm="linf"),
}
DISCRETE = ("partition", "subset-sum", "3-sat")
WITHOUT_BITS = ("planted", "planted-linf", "3-sat")
FAMILIES = (*GADGETS, "planted", "planted-linf", *DISCRETE)
CHANGES: dict[str, Callable[[Serm, Random], Serm]] = {
    "none": lambda problem, rng: problem,
    "shuffle": disguise.shuffled,
    "scale": disguise.rescaled,
    "redundant": disguise.with_redundant_points,
    "rotate": disguise.moved,
}


@dataclass(frozen=True)
class Sweep:
    family: str
    sizes: tuple[int, ...]
    bits: tuple[int, ...]
    changes: tuple[str, ...]
    seed: int

    def __post_init__(self) -> None:
        for what, given, known in (
            ("family", [self.family], FAMILIES),
            ("change", self.changes, CHANGES),
        ):
            for name in given:
                if name not in known:
                    raise InputError(f"the {what} {quoted(name)} is not one of {', '.join(known)}")
        if not (self.sizes and self.bits and self.changes):
            raise InputError("the sizes, bits and changes cannot be empty")

    def refuse_unused(self, given: Collection[str], count: int) -> None:
        """Every value of the options that the user gave must shape one of `count` instances."""
        if "changes" in given and self.family in DISCRETE:
            raise InputError(f"--changes has no effect on {self.family}; only samples are changed")
        if "bits" in given and self.family in WITHOUT_BITS:
            raise InputError(f"--bits has no effect on {self.family}")
        stride, needed, last = 2, 1, ""  # a value lasts for `stride` instances, as in `case`
        for name in ("sizes", "bits", "changes"):
            values = getattr(self, name)
            if name in given and len(values) > 1:
                needed, last = stride * (len(values) - 1) + 1, f"{values[-1]} in --{name}"
            stride *= len(values)
        if count < needed:
            raise InputError(f"{count} instances never reach {last}; give --count {needed} or more")

    def case(self, index: int) -> "Case":
        """YES and NO alternate. Pairs go through the sizes, then the bits, then the changes."""
        cells = list(product(self.changes, self.bits, self.sizes))
        change, bits, size = cells[index // 2 % len(cells)]
        change = "none" if self.family in DISCRETE else change
        seed = Random(f"{self.seed} {index}").getrandbits(48)
        return Case(self.family, size, bits, change, "no" if index % 2 else "yes", seed)


@dataclass
class Case:
    family: str
    size: int
    bits: int
    change: str
    planted: str
    seed: int

    def numbers(self) -> list[int] | None:
        return (
            hard_numbers(Random(self.seed), self.size, self.bits, self.planted)
            if self.family in GADGETS
            else None
        )

    def build(self, numbers: list[int] | None) -> Problem:
        """With no origin, so that a solver cannot read the answer."""
        options: dict[str, Any] = {"size": self.size, "answer": self.planted, "seed": self.seed}
        problem: Problem
        if numbers is not None:
            problem = GADGETS[self.family](numbers)
        elif self.family in DISCRETE:
            problem = generate(
                self.family, **options, bits=None if self.family in WITHOUT_BITS else self.bits
            )
        else:
            cost = self.family.partition("-")[2] or "l2"
            problem = generate("planted", **options, points=10 * self.size, cost=cost)
        problem.origin.clear()
        return (
            CHANGES[self.change](problem, Random(self.seed))
            if isinstance(problem, Serm)
            else problem
        )
