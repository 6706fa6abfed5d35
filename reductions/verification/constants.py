"""The least constant that works, for a reduction that is a function of one number."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from exact.errors import InputError, quoted
from exact.model.terms import Number, exact_number
from reductions.core.blame import Defining
from reductions.core.reduction import AnyReduction, Reduction
from reductions.shapes.numbers import number_to_json, read_number
from reductions.shapes.shape import Fields
from reductions.verification.running import verify
from reductions.verifier.verdict import Verdict


@dataclass
class Constant:
    """`holds_from` is the first value at which it holds, and `refuted_at` the last one refuted.

    With `exact`, the first is proved and the second is one step before it.
    """

    holds_from: Number | None
    refuted_at: Number | None
    exact: bool
    verdicts: dict[Number, Verdict]

    def to_json(self) -> Fields:
        ends = {"holds_from": self.holds_from, "refuted_at": self.refuted_at}
        data: Fields = {key: None if x is None else number_to_json(x) for key, x in ends.items()}
        data["exact"] = self.exact
        if self.refuted_at is not None:
            data["counterexample"] = self.verdicts[self.refuted_at].counterexample
        if self.holds_from is not None:
            data["evidence"] = self.verdicts[self.holds_from].evidence
            if "proved" not in data["evidence"]:
                data["note"] = "past the refuted value, it is only tested"
        return data


def least_constant(
    make: Callable[[Number], AnyReduction],
    start: Number,
    end: Number,
    step: Number = 1,
    seed: int = 0,
) -> Constant:
    """Bisect the values from `start` toward `end`, which may be the smaller, as for an ε.

    That takes for granted that a reduction which holds at one value holds at those after it.
    """
    start, end, step = map(read_number, (start, end, step))
    if step <= 0 or start == end:
        raise InputError("the step must be positive, and the two ends must differ")
    step = step if end > start else -step
    verdicts: dict[Number, Verdict] = {}

    def value(position: int) -> Number:
        return exact_number(start + position * step)

    def holds(position: int) -> bool:
        with Defining(Reduction, "the function that makes a"):
            reduction = make(value(position))
        if not isinstance(reduction, Reduction):
            raise InputError(f"the function must return a reduction, not {quoted(reduction)}")
        (verdicts[value(position)],) = verify(reduction, seed=seed)
        return verdicts[value(position)].verdict == "holds"

    last = math.floor(Fraction(end - start) / step)
    low, high = -1, last + 1
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    refuted = [x for x, verdict in verdicts.items() if verdict.verdict == "refuted"]
    refuted_at = max(refuted, key=lambda x: x * step, default=None)
    if high > last:
        return Constant(None, refuted_at, False, verdicts)
    exact = "proved" in verdicts[value(high)].evidence and refuted_at == value(low)
    return Constant(value(high), refuted_at, exact, verdicts)
