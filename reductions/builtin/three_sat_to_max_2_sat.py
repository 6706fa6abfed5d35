"""3-SAT → Max-2-SAT (Garey, Johnson and Stockmeyer, 1976)."""

from exact.model.solutions import Solution
from reductions.core.reduction import built_in
from reductions.problems.logic.max_2_sat import Max2Sat
from reductions.problems.logic.three_sat import ThreeSat
from reductions.shapes.formulas import assignment


@built_in(
    ThreeSat,
    Max2Sat,
    lambda n, m: {"n": n + m, "m": 10 * m, "excess": 0, "k": 7 * m},
    optimum=lambda source, opt: 6 * len(source.clauses) + opt,
)
def three_sat_to_max_2_sat(source: ThreeSat) -> Max2Sat:
    """Ten clauses on a fresh d, of which at best seven hold if (a ∨ b ∨ c) does, and else six."""
    clauses: list[list[int]] = []
    for d, clause in enumerate(source.clauses, source.variables + 1):
        if not clause:
            clauses += [[d]] * 6
            continue
        a, b, c = (clause * 3)[:3]
        clauses += [[a], [b], [c], [d], [-a, -b], [-a, -c], [-b, -c], [a, -d], [b, -d], [c, -d]]
    m = len(source.clauses)
    return Max2Sat(source.variables + m, clauses, 7 * m)


@three_sat_to_max_2_sat.backward
def _(source: ThreeSat, literals: Solution) -> list[int]:
    return assignment(source.variables, set(literals))
