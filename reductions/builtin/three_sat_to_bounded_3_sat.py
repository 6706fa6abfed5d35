"""3-SAT → Bounded 3-SAT, after Tovey (1984)."""

from collections import defaultdict
from itertools import pairwise

from exact.model.solutions import Solution
from reductions.core.reduction import built_in
from reductions.problems.logic.bounded_3_sat import Bounded3Sat
from reductions.problems.logic.three_sat import ThreeSat
from reductions.shapes.formulas import assignment


@built_in(ThreeSat, Bounded3Sat, lambda n, m: {"n": n + 3 * m, "m": 4 * m, "excess": 0})
def three_sat_to_bounded_3_sat(source: ThreeSat) -> Bounded3Sat:
    """Each occurrence of a variable gets a copy of its own, and a cycle of implications keeps the
    copies equal."""
    copies: dict[int, list[int]] = defaultdict(list)
    count, clauses = 0, list[list[int]]()
    for clause in source.clauses:
        clauses.append([])
        for v in clause:
            copies[abs(v)].append(count := count + 1)
            clauses[-1].append(count if v > 0 else -count)
    for own in copies.values():
        clauses += ([-a, b] for a, b in pairwise([*own, own[0]]))
    return Bounded3Sat(count, clauses)


@three_sat_to_bounded_3_sat.forward
def _(source: ThreeSat, literals: Solution) -> Solution:
    true = set(literals)
    places = enumerate((abs(v) for clause in source.clauses for v in clause), 1)
    return [i if v in true else -i for i, v in places]


@three_sat_to_bounded_3_sat.backward
def _(source: ThreeSat, literals: Solution) -> Solution:
    true = set(literals)
    places = enumerate((abs(v) for clause in source.clauses for v in clause), 1)
    return assignment(source.variables, {v for i, v in places if i in true})
