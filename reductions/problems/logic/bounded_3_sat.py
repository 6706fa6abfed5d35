"""Bounded 3-SAT: 3-SAT, where each variable stands at most three times.

Tovey (1984).
"""

from collections import Counter

from exact.errors import InputError
from reductions.core.problem import problem
from reductions.problems.logic.three_sat import ThreeSat


@problem
class Bounded3Sat(ThreeSat):
    name = "bounded-3-sat"
    local = True

    def validate(self) -> None:
        super().validate()
        for v, times in Counter(abs(v) for clause in self.clauses for v in clause).most_common(1):
            if times > 3:
                raise InputError(f"the variable {v} stands {times} times")
