"""3-SAT → Exact 3-SAT, after Garey and Johnson (1979)."""

from itertools import product

from exact.model.solutions import Solution
from reductions.core.reduction import built_in
from reductions.problems.logic.exact_3_sat import Exact3Sat
from reductions.problems.logic.three_sat import ThreeSat
from reductions.shapes.formulas import assignment


@built_in(ThreeSat, Exact3Sat, lambda n, m: {"n": n + 3 + 3 * m, "m": 7 + 8 * m, "excess": 0})
def three_sat_to_exact_3_sat(source: ThreeSat) -> Exact3Sat:
    """A clause with too few variables is filled up with fresh ones, in every pattern of signs. One
    that has a variable both ways is dropped."""
    n, clauses = source.variables, list[list[int]]()
    for clause in source.clauses:
        own = list(dict.fromkeys(clause))
        if any(-v in own for v in own):
            continue
        fresh = range(n + 1, n + 4 - len(own))
        clauses += ([*own, *signs] for signs in product(*((v, -v) for v in fresh)))
        n += len(fresh)
    return Exact3Sat(n, clauses)


@three_sat_to_exact_3_sat.forward
def _(source: ThreeSat, literals: Solution) -> Solution:
    return assignment(three_sat_to_exact_3_sat(source).variables, set(literals))


@three_sat_to_exact_3_sat.backward
def _(source: ThreeSat, literals: Solution) -> Solution:
    return assignment(source.variables, set(literals))
