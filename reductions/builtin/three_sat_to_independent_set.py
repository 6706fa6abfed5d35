"""3-SAT → Independent Set, after Garey and Johnson (1979)."""

from itertools import combinations
from typing import Any

from exact.model.solutions import Solution
from reductions.core.reduction import built_in
from reductions.problems.graphs.independent_set import IndependentSet
from reductions.problems.logic.three_sat import ThreeSat
from reductions.shapes.formulas import assignment
from reductions.shapes.graphs import build


@built_in(ThreeSat, IndependentSet, lambda n, m: {"n": 2 * n + 3 * m, "m": n + 6 * m})
def three_sat_to_independent_set(source: ThreeSat) -> IndependentSet:
    """An edge for each variable and a clique for each clause, from each of which one node is
    taken. A literal in a clause is joined to the opposite end of its variable's edge."""
    edges: list[tuple[Any, Any]] = [(v, -v) for v in range(1, source.variables + 1)]
    for j, clause in enumerate(source.clauses):
        nodes = [(j, literal) for literal in dict.fromkeys(clause)]
        edges += [*combinations(nodes, 2), *((node, -node[1]) for node in nodes)]
    return IndependentSet(build((), edges), source.variables + len(source.clauses))


@three_sat_to_independent_set.forward
def _(source: ThreeSat, literals: Solution) -> set[Any]:
    true = set(literals)
    return true | {(j, min(true.intersection(clause))) for j, clause in enumerate(source.clauses)}


three_sat_to_independent_set.backward(lambda source, chosen: assignment(source.variables, chosen))
