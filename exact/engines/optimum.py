"""The best value of an objective: a solution, and a refutation of "something beats this bound"."""

import math
from fractions import Fraction

from exact.budget import Budget, Undecided, spend
from exact.engines import flipping
from exact.engines.models import decide
from exact.model.model import Model, Objective
from exact.model.terms import Number, Values, exact_number
from exact.proofs.models import ModelRefutation

_QUICK_WORK = 3000
_HARD_VALUES = 5
_REFUTED_IN_A_ROW = 4
# A real objective may have no best value. Each round is the best point of one choice of bits.
_REAL_ROUNDS = 200


class Optimiser:
    """`best`, `bound` and `proof` are valid at any moment, so a time-out loses nothing."""

    def __init__(self, model: Model, objective: Objective, prove: bool = True) -> None:
        self.model, self.objective, self.prove = model, objective, prove
        self.best: Values | None = None
        self.bound: Number | None = None  # nothing beats it
        self.proof: ModelRefutation | None = None  # of the bound, or that nothing is feasible
        self.route = ""
        self._unit = Fraction(1, math.lcm(*(a.denominator for a in self._coefficients())))

    def _coefficients(self) -> list[Number]:
        linear = self.objective.term.linear()
        return [linear.constant, *linear.weights().values()]

    @property
    def value(self) -> Number:
        assert self.best is not None
        return exact_number(self.best[self.objective.term])

    def run(self) -> None:
        """Afterwards `best` is optimal, or None if there is no solution. Raises Undecided."""
        found = decide(self.model, self.prove)
        self.best, self.proof, self.route = found.witness, found.proof, found.route
        if self.best is None:
            return
        sign = self.objective.sign
        utmost = self.objective.term.span()[sign > 0]
        if not isinstance(utmost, float):
            self._beat(utmost)
        self._improve()
        if self.objective.term.is_real():
            if self.prove and self.bound is not None:
                self._narrow()
            self._climb()
            return
        self._narrow()
        # Near the optimum a no is dear, so steps start small and grow while they succeed.
        step = 0
        while self.bound != self.value:
            assert self.bound is not None
            step = min(step, self._steps(self.value, self.bound) // 2)
            step = 2 * step + 1 if self._beat(self._past(self.value, step)) else 0

    def _steps(self, start: Number, end: Number) -> int:
        return math.ceil(self.objective.sign * (end - start) / self._unit)

    def _past(self, start: Number, steps: int) -> Number:
        return start + self.objective.sign * steps * self._unit

    def _improve(self) -> None:
        if self.prove and self.best is not None:
            for values in flipping.improvements(self.model, self.objective, self.best):
                self.best = values

    def _narrow(self) -> None:
        """Far from the optimum both answers are cheap, and they narrow the gap from both ends."""
        hard: list[Number] = []  # the values that a little work did not settle
        refuted = 0  # in a row
        while len(hard) < (_HARD_VALUES if self.prove else 1):
            start, end = self._widest_stretch(hard)
            if self._steps(start, end) < (2 if self.objective.term.is_real() else 1):
                return
            middle = self._past(start, self._steps(start, end) // 2)
            if refuted == _REFUTED_IN_A_ROW:  # halving long numbers would take a step for each bit
                middle = start
            try:
                with Budget(work=_QUICK_WORK):
                    refuted = 0 if self._beat(middle) else refuted + 1
            except Undecided:
                refuted = 0
                spend(0)  # it may be the caller's budget that ran out
                hard.append(middle)

    def _widest_stretch(self, hard: list[Number]) -> tuple[Number, Number]:
        """Of the gap, on either side of the hard values that lie in it."""
        sign, value, bound = self.objective.sign, self.value, self.bound
        assert bound is not None
        inside = sorted(
            (x for x in hard if sign * value <= sign * x < sign * bound), reverse=sign < 0
        )
        if not inside:
            return value, bound
        stretches = [(value, inside[0]), (self._past(inside[-1], 1), bound)]
        return max(stretches, key=lambda stretch: self._steps(*stretch))

    def _climb(self) -> None:
        for _ in range(_REAL_ROUNDS):
            if self.bound == self.value or not self._beat(self.value):
                return
        raise Undecided(
            "the objective keeps improving: it is unbounded, or its limit is not reached"
        )

    def _beat(self, value: Number) -> bool:
        found = decide(self.model.aiming_at(self.objective.beats(value)), self.prove)
        self.route = found.route
        if found.witness is None:
            self.bound, self.proof = exact_number(value), found.proof
        else:
            self.best = found.witness
        return found.witness is not None
