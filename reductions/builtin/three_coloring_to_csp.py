"""3-Coloring → CSP (folklore)."""

from itertools import permutations

from exact.model.solutions import Solution
from reductions.core.reduction import built_in
from reductions.problems.graphs.three_coloring import ThreeColoring
from reductions.problems.logic.csp import Csp
from reductions.shapes.graphs import numbered_edges


@built_in(ThreeColoring, Csp, lambda n, m: {"n": n, "m": m})
def three_coloring_to_csp(source: ThreeColoring) -> Csp:
    """One relation on three values says that two differ."""
    differ = list(map(list, permutations(range(3), 2)))
    uses = [[0, [u - 1, v - 1]] for u, v in numbered_edges(source.graph)]
    return Csp(len(source.graph), 3, [differ], uses)


@three_coloring_to_csp.forward
def _(source: ThreeColoring, colours: Solution) -> Solution:
    return [colours[v] for v in source.graph]


@three_coloring_to_csp.backward
def _(source: ThreeColoring, values: Solution) -> Solution:
    return dict(zip(source.graph, values, strict=True))
