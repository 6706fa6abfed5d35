"""3-SAT → Coloring, and Coloring → Exact Cover."""

from itertools import product
from typing import Any

from reductions.core.reduction import built_in
from reductions.problems import Coloring, ExactCover, ThreeSat
from reductions.shapes.graphs import build


@built_in(
    ThreeSat, Coloring, lambda n, m: {"n": 3 + 2 * n + 6 * m, "m": 3 + 3 * n + 12 * m, "colours": 3}
)
def three_sat_to_coloring(source: ThreeSat) -> Coloring:
    """A triangle names the colours true, false and neither. A clause is two OR gates: triangles
    whose tip must be false when both inputs are. The last tip must be true."""
    edges: list[tuple[Any, Any]] = [("true", "false"), ("false", "neither"), ("neither", "true")]
    for v in range(1, source.variables + 1):
        edges += [(v, -v), (v, "neither"), (-v, "neither")]
    for j, clause in enumerate(source.clauses):
        tip: Any
        tip, *others = [*clause, "false", "false", "false"][:3]
        for gate, literal in enumerate(others):
            left, right, output = ((j, gate, part) for part in range(3))
            edges += [(tip, left), (literal, right), (left, right), (left, output), (right, output)]
            tip = output
        edges += [(tip, "false"), (tip, "neither")]
    return Coloring(build((), edges), 3)


@three_sat_to_coloring.backward
def _(source: ThreeSat, colours: Any) -> list[int]:
    return source.decode({v for v, colour in colours.items() if colour == colours["true"]})


@built_in(
    Coloring, ExactCover, lambda n, m, colours: {"n": n + m * colours, "m": (n + m) * colours}
)
def coloring_to_exact_cover(source: Coloring) -> ExactCover:
    """Giving a node a colour covers the node, and that colour on each of its edges. Singletons
    cover the pairs of an edge and a colour that are left."""
    position, palette = source.variables(), range(source.colours)

    def pair(u: Any, v: Any, colour: int) -> Any:
        return *sorted((position[u], position[v])), colour

    sets = [
        [position[v], *(pair(u, v, colour) for u in source.graph[v])]
        for v, colour in product(source.graph, palette)
    ]
    pairs = [pair(u, v, colour) for (u, v), colour in product(source.graph.edges, palette)]
    return ExactCover([*position.values(), *pairs], sets + [[each] for each in pairs])


coloring_to_exact_cover.backward(lambda source, chosen: source.decode({i + 1 for i in chosen}))
