"""Bounded 3-SAT → Subcubic Vertex Cover, after Garey, Johnson and Stockmeyer (1976)."""

from collections import Counter
from collections.abc import Hashable
from itertools import combinations

from exact.model.solutions import Solution
from reductions.core.reduction import built_in
from reductions.problems.graphs.subcubic_vertex_cover import SubcubicVertexCover
from reductions.problems.logic.bounded_3_sat import Bounded3Sat
from reductions.shapes.formulas import assignment
from reductions.shapes.graphs import build


def _simplified(source: Bounded3Sat) -> tuple[set[int], list[list[int]]]:
    """The literals that stand three times, and the clauses with none of them."""
    times = Counter(v for clause in source.clauses for v in clause)
    always = {v for v in times if times[v] == 3}
    return always, [clause for clause in source.clauses if always.isdisjoint(clause)]


@built_in(
    Bounded3Sat, SubcubicVertexCover, lambda n, m: {"n": 2 * n + 3 * m + 2, "m": n + 6 * m + 1}
)
def bounded_3_sat_to_subcubic_vertex_cover(source: Bounded3Sat) -> SubcubicVertexCover:
    """An edge for each variable, and a clique for each clause whose corners are joined to their
    literals. Where a literal stands three times it may as well be true, so its clauses go."""
    _, clauses = _simplified(source)
    if not all(clauses):
        return SubcubicVertexCover(build((), [(0, 1)]), 0)
    edges: list[tuple[Hashable, Hashable]] = [(v, -v) for v in range(1, source.variables + 1)]
    for j, clause in enumerate(clauses):
        corners = [(j, i) for i in range(len(clause))]
        edges += [*combinations(corners, 2), *zip(corners, clause, strict=True)]
    k = source.variables + sum(len(clause) - 1 for clause in clauses)
    return SubcubicVertexCover(build((), edges), k)


@bounded_3_sat_to_subcubic_vertex_cover.forward
def _(source: Bounded3Sat, literals: Solution) -> Solution:
    cover: set[Hashable] = set(literals)
    for j, clause in enumerate(_simplified(source)[1]):
        spared = next(i for i, v in enumerate(clause) if v in cover)
        cover |= {(j, i) for i in range(len(clause)) if i != spared}
    return cover


@bounded_3_sat_to_subcubic_vertex_cover.backward
def _(source: Bounded3Sat, cover: Solution) -> Solution:
    always, _ = _simplified(source)
    return assignment(
        source.variables, always | {v for v in cover if isinstance(v, int) and -v not in always}
    )
