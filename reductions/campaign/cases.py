"""The instances of a campaign. Each depends only on the settings and its own number."""

import math
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from random import Random
from typing import Any

from exact.budget import Budget, Undecided, spend
from exact.errors import InputError, quoted
from reductions import problems
from reductions.builtin import partition_to_serm as thm15
from reductions.campaign import generators
from reductions.campaign.generators import FORMULAS, MIXTURES, WITH_BITS
from reductions.campaign.truth import Truth, by_certificate, carried, truth_of
from reductions.core.problem import Problem
from reductions.families import disguise
from reductions.families.drawn import Drawn
from reductions.families.hard_numbers import closest_numbers, hard_numbers
from reductions.generation.generate import generate
from reductions.problems.learning.serm import Serm

GADGETS: dict[str, Callable[[list[int]], Serm]] = {
    "thm15": lambda numbers: thm15.gadget(thm15.padded(numbers)),
    "system9": lambda numbers: thm15.gadget(thm15.padded(numbers), system9=True),
    "thm15-linf": lambda numbers: thm15.gadget(numbers, norm="linf"),
}
SAMPLES = (*GADGETS, "planted", "planted-linf")
FAMILIES = (*MIXTURES, *WITH_BITS, *FORMULAS, *SAMPLES)
# A stored campaign keeps the cases of its edition. The first had no near misses.
EDITION = 2
_FIRST_FAMILIES = (*SAMPLES, "partition", "subset-sum", "3-sat")
_REDRAWS, _REDRAWING_WORK = 20, 20_000  # for an instance with the wanted answer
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
    edition: int = EDITION
    via: str = ""
    code: str = ""  # the text of the user's generator

    def __post_init__(self) -> None:
        if self.family not in FAMILIES and not generators.is_users(self.family):
            try:
                problems.named(self.family)
            except InputError:
                raise InputError(
                    f"the family {quoted(self.family)} is not a problem, FILE.py::GENERATOR, "
                    f"or one of {', '.join(FAMILIES)}"
                ) from None
        if self.via and self.family in (*SAMPLES, *MIXTURES):
            raise InputError(f"--via does not apply to {self.family}")
        for name in self.changes:
            if name not in CHANGES:
                raise InputError(f"the change {quoted(name)} is not one of {', '.join(CHANGES)}")
        if not (self.sizes and self.bits and self.changes):
            raise InputError("the sizes, bits and changes cannot be empty")
        if min(*self.sizes, *self.bits) < 1:
            raise InputError("the size and the bits must be at least 1")

    def refuse_unused(self, given: Collection[str], count: int) -> None:
        """Every value of the options that the user gave must shape one of `count` instances."""
        if "changes" in given and self.family not in SAMPLES:
            raise InputError(f"--changes has no effect on {self.family}; only samples are changed")
        is_sample = self.family in SAMPLES
        has_bits = self.family in GADGETS if is_sample else generators.takes_bits(self.family)
        if "bits" in given and not has_bits:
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
        change, family = change if self.family in SAMPLES else "none", self.family
        scale = None
        if family in MIXTURES:  # each round over the sizes and bits starts one family later
            shares = MIXTURES[family]
            turn = sum(divmod(index // 2, len(self.sizes) * len(self.bits)))
            family, scale = shares[turn % len(shares)]
        seed = Random(f"{self.seed} {index}").getrandbits(48)
        return Case(family, size, bits, change, "no" if index % 2 else "yes", seed, self, scale)


@dataclass
class Case:
    family: str
    size: int
    bits: int
    change: str
    planted: str
    seed: int
    sweep: Sweep
    scale: float | None = None  # of the size, in a mixture

    def _is_from_generate(self) -> bool:
        return self.family in (_FIRST_FAMILIES if self.sweep.edition == 1 else SAMPLES)

    def _generated(self, rng: Random) -> Drawn:
        generator = generators.generator(self.family, self.sweep.code)
        size = self.size if self.scale is None else max(math.ceil(self.scale * self.size), 3)
        return generator(rng, size, self.bits, self.planted == "yes")

    def sketch(self) -> Problem:
        """An instance of this size, with no truth: enough to see that the settings work."""
        if self._is_from_generate():
            return self.build(self.numbers())
        return self._generated(Random(self.seed)).problem

    def draw(self) -> tuple[Problem, Truth]:
        """Raises Undecided."""
        if self._is_from_generate():
            problem = self.build(self.numbers())
            truth = by_certificate(problem)
            if truth.answer != self.planted:
                raise RuntimeError(f"{self} is {truth.answer}, against what was planted")
            return problem, truth
        rng = Random(self.seed)
        drawn = self._generated(rng)
        problem, truth = drawn.problem, truth_of(drawn)
        with suppress(Undecided), Budget(work=_REDRAWING_WORK):
            for _ in range(_REDRAWS):
                if truth.answer == self.planted or self.family == "knapsack-optimum":
                    break
                drawn = self._generated(rng)
                problem, truth = drawn.problem, truth_of(drawn)
        spend(0)  # a case must not depend on when the time ran out
        if self.sweep.via:
            problem, truth = carried(problem, truth, self.sweep.via)
        problem.origin.clear()
        return problem, truth

    def numbers(self) -> list[int] | None:
        if self.family not in GADGETS:
            return None
        draw = hard_numbers if self.sweep.edition == 1 else closest_numbers
        return draw(Random(self.seed), self.size, self.bits, self.planted)

    def build(self, numbers: list[int] | None) -> Problem:
        """With no origin, so that a solver cannot read the answer."""
        options: dict[str, Any] = {"size": self.size, "answer": self.planted, "seed": self.seed}
        problem: Problem
        if numbers is not None:
            problem = GADGETS[self.family](numbers)
        elif self.family not in SAMPLES:
            problem = generate(
                self.family, **options, bits=None if self.family == "3-sat" else self.bits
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
