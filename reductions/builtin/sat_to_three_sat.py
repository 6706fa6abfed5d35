"""SAT → 3-SAT, after Karp (1972)."""

from exact.model.solutions import Solution
from reductions.core.reduction import built_in
from reductions.problems.logic.sat import Sat
from reductions.problems.logic.three_sat import ThreeSat
from reductions.shapes.formulas import assignment


@built_in(Sat, ThreeSat, lambda n, m, excess: {"n": n + excess, "m": m + excess, "excess": 0})
def sat_to_three_sat(source: Sat) -> ThreeSat:
    """Cut (a ∨ b ∨ rest) into (a ∨ b ∨ z) and (¬z ∨ rest), with a fresh z, until it is short."""
    z, clauses = source.variables, []
    for clause in source.clauses:
        head = clause[:1]
        for literal in clause[1:-2]:
            z += 1
            clauses.append([*head, literal, z])
            head = [-z]
        clauses.append(head + clause[1:][-2:])
    return ThreeSat(z, clauses)


@sat_to_three_sat.forward
def _(source: Sat, literals: Solution) -> list[int]:
    """A fresh variable is true while its clause is still unsatisfied."""
    true, extended = set(literals), list(literals)
    for clause in source.clauses:
        for end in range(2, len(clause) - 1):
            extended.append((len(extended) + 1) * (1 if true.isdisjoint(clause[:end]) else -1))
    return extended


@sat_to_three_sat.backward
def _(source: Sat, literals: Solution) -> list[int]:
    return assignment(source.variables, set(literals))
