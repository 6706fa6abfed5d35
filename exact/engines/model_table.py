"""A model on a few bits, evaluated on all assignments at once.

A condition is a mask with one bit for each assignment, and a sum is an array. This gives no
proof. It is for the verifier, which asks thousands of small questions.
"""

import math
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exact.budget import spend
from exact.engines.truth_table import literal_masks
from exact.model.model import Model, Objective
from exact.model.terms import (
    And,
    Bit,
    Condition,
    Not,
    Number,
    Odd,
    Or,
    Range,
    Term,
    Values,
    Weights,
)
from exact.proofs.encoding import whole_bounds

_BITS = 14
Sums = NDArray[Any]  # of int64, or of Python's integers where that could wrap


class _UnsuitedError(Exception):
    pass


def tabulated(model: Model) -> "ModelTable | None":
    """None unless the model has only a few bits, and only sums of conditions."""
    if len(model.variables) > _BITS or model.networks:
        return None
    try:
        return ModelTable(model)
    except (_UnsuitedError, RecursionError):
        return None


class ModelTable:
    def __init__(self, model: Model) -> None:
        self.model, self.n = model, len(model.variables)
        literals = literal_masks(self.n)
        self.everywhere = literals[0]
        self.position: dict[Term, int] = {}
        self.masks: dict[Term, int] = {}
        for j, v in enumerate(model.variables):
            if type(v) is not Bit:
                raise _UnsuitedError
            self.position[v] = j
            self.masks[v], self.masks[v.negation] = literals[j + 1], literals[-j - 1]
        spend(self.n / 4)
        self.feasible = self.everywhere
        for condition in model.requirements:
            self.feasible &= self.mask(condition)
        self.solved = (
            self.feasible & self.mask(model.goal) if model.goal is not None else self.feasible
        )

    def mask(self, condition: Condition) -> int:
        known = self.masks
        if type(condition) is Or:
            mask = 0
            for part in condition.parts:
                mask |= known[part] if part in known else self.mask(part)
        elif condition in known:
            return known[condition]
        elif isinstance(condition, Range):
            mask = self._range(condition)
        elif isinstance(condition, Not):
            mask = self.everywhere ^ self.mask(condition.inner)
        elif isinstance(condition, And):
            mask = self.everywhere
            for part in condition.parts:
                mask &= self.mask(part)
        elif isinstance(condition, Odd):
            mask = 0
            for part in condition.parts:
                mask ^= self.mask(part)
        else:
            raise _UnsuitedError
        known[condition] = mask
        return mask

    def _range(self, condition: Range) -> int:
        weights, bounds = condition.weights, (condition.low, condition.high, condition.strict)
        spend(len(weights) * 2**self.n / 20_000)
        if all(term in self.position for term in weights):
            plain = tuple([(self.position[term], a) for term, a in weights.items()])
            return _plain_range(self.n, plain, *bounds)
        sums, scale = self.sums(weights)
        return _within(sums, scale, *bounds)

    def sums(self, weights: Weights) -> tuple[Sums, int]:
        """The sum at each assignment, times the scale that makes it whole; and that scale."""
        if all(term in self.position for term in weights):
            return _plain_sums(
                self.n, tuple([(self.position[term], a) for term, a in weights.items()])
            )
        scale, zeros = _scale_and_zeros(self.n, list(weights.values()))
        for term, a in weights.items():
            if not isinstance(term, Condition):
                raise _UnsuitedError
            zeros[self._flags(self.mask(term))] += int(a * scale)
        return zeros, scale

    def _flags(self, mask: int) -> NDArray[np.bool_]:
        packed = np.frombuffer(mask.to_bytes((2**self.n + 7) // 8, "little"), np.uint8)
        return np.unpackbits(packed, count=2**self.n, bitorder="little").view(np.bool_)

    def values(self, assignment: int) -> Values:
        return Values({v: assignment >> j & 1 for v, j in self.position.items()})

    def assignments(self) -> list[int]:
        """Those that solve the model, as numbers whose j-th bit is the j-th variable."""
        return list(np.flatnonzero(self._flags(self.solved)).tolist())

    def some_solutions(self, wanted: int) -> list[Values]:
        """The first, or else up to `wanted` that are spread over them all."""
        if wanted == 1 or not self.solved:
            first = (self.solved & -self.solved).bit_length() - 1
            return [self.values(first)] if self.solved else []
        found = self.assignments()
        if len(found) > wanted:
            found = [found[i * (len(found) - 1) // (wanted - 1)] for i in range(wanted)]
        return list(map(self.values, found))

    def optimum(self, objective: Objective) -> Number | None:
        """The best value where the requirements hold, whatever the goal. None if it cannot tell."""
        linear = objective.term.linear()
        if not self.feasible:
            return None
        try:
            sums, scale = self.sums(linear.weights())
        except _UnsuitedError:
            return None
        reached = sums[self._flags(self.feasible)]
        best = Fraction(int(reached.max() if objective.sign > 0 else reached.min()), scale)
        return linear.constant + (best if best.denominator > 1 else best.numerator)


def _scale_and_zeros(n: int, weights: list[Number]) -> tuple[int, Sums]:
    scale = math.lcm(*(a.denominator for a in weights))
    small = sum(max(a, -a) for a in weights) * scale < 2**62
    return scale, np.zeros(2**n, dtype=np.int64 if small else object)


@lru_cache(maxsize=64)
def _plain_sums(n: int, weights: tuple[tuple[int, Number], ...]) -> tuple[Sums, int]:
    scale, sums = _scale_and_zeros(n, [a for _, a in weights])
    weight_of = dict(weights)
    for j in range(n):
        np.add(sums[: 1 << j], int(weight_of.get(j, 0) * scale), out=sums[1 << j : 2 << j])
    return sums, scale


@lru_cache(maxsize=1024)
def _plain_range(
    n: int,
    weights: tuple[tuple[int, Number], ...],
    low: Number | None,
    high: Number | None,
    strict: bool,
) -> int:
    return _within(*_plain_sums(n, weights), low, high, strict)


def _within(sums: Sums, scale: int, low: Number | None, high: Number | None, strict: bool) -> int:
    least, most = whole_bounds(scale, low, high, strict)
    flags = np.ones(len(sums), dtype=bool)
    if least is not None:
        flags &= sums >= least  # NumPy 2 compares exactly with an integer of any size
    if most is not None:
        flags &= sums <= most
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
