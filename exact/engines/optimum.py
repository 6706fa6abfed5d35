"""The best value of an objective: a solution, and a refutation of "something beats this bound"."""

import math
from contextlib import suppress
from fractions import Fraction

from exact.budget import Budget, Undecided, spend
from exact.engines.models import decide
from exact.model.model import Model, Objective
from exact.model.terms import Number, Values, exact_number
from exact.proofs.models import ModelRefutation

_QUICK_WORK = 3000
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
        if self.objective.term.is_real():
            self._climb()
            return
        # Far from the optimum both answers are cheap, and they narrow the gap from both ends.
        with suppress(Undecided):
            while self._gap() > 0:
                with Budget(work=_QUICK_WORK):
                    self._beat(self.value + sign * (self._gap() // 2) * self._unit)
        spend(0)
        # Near it a no is dear, so steps start small and grow while they succeed.
        step = 0
        while self.bound != self.value:
            step = min(step, self._gap() // 2)
            step = 2 * step + 1 if self._beat(self.value + sign * step * self._unit) else 0

    def _gap(self) -> int:
        assert self.bound is not None
        return math.ceil(self.objective.sign * (self.bound - self.value) / self._unit)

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
