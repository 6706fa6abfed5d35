"""Lemmas about real numbers or sets, each checked by Z3 for all values of its symbols."""

from typing import Any, NamedTuple

import z3

_STEPS = 20_000_000  # Z3's own count of work, so that a verdict does not depend on the clock


class Lemma(NamedTuple):
    statement: str
    given: list[Any]
    conclusion: Any

    def holds(self) -> bool:
        """The hypotheses must also be satisfiable, or the lemma would say nothing."""
        return (
            _status(self.given) == "sat"
            and _status([*self.given, z3.Not(self.conclusion)]) == "unsat"
        )


def _status(formulas: list[Any]) -> str:
    solver = z3.Solver()
    solver.set("rlimit", _STEPS)
    solver.set("ctrl_c", False)
    solver.add(formulas)
    return str(solver.check())
