"""3-Coloring → Planar 3-Coloring, after Garey, Johnson and Stockmeyer (1976)."""

from collections.abc import Hashable

from exact.model.solutions import Solution
from reductions.core.reduction import built_in
from reductions.problems.graphs.planar_3_coloring import Planar3Coloring
from reductions.problems.graphs.three_coloring import ThreeColoring
from reductions.shapes.graphs import build, numbered_edges, numbering

Edge = tuple[Hashable, Hashable]


def _crossover(ports: list[Hashable], number: int) -> list[Edge]:
    """Four ports in their order round it. Opposite ones get the same colour."""
    edges: list[Edge] = []
    for i, port in enumerate(ports):
        inner, corner = ("inner", number, i), ("corner", number, i)
        edges += [(inner, ("centre", number)), (inner, ("inner", number, (i + 1) % 4))]
        edges += [(port, inner), (corner, inner), (corner, port), (corner, ports[(i + 1) % 4])]
    return edges


def _drawn(source: ThreeColoring) -> tuple[list[Edge], list[tuple[int, int]]]:
    """The edges, and for each crossover the two nodes whose colours it carries.

    The nodes stand on a line. Each edge is a wire that rises from its first end, and crosses the
    wires on its right to reach its second.
    """
    pairs = sorted((min(pair), max(pair)) for pair in numbered_edges(source.graph))
    edges: list[Edge] = []
    crossings: list[tuple[int, int]] = []
    wires: list[tuple[int, int]] = []  # from left to right
    tip: dict[tuple[int, int], Hashable] = {}
    for v in range(1, len(source.graph) + 1):
        for wire in [each for each in reversed(wires) if each[1] == v]:
            for other in wires[wires.index(wire) + 1 :]:
                if tip[other] != tip[wire]:
                    beyond = [("port", len(crossings), i) for i in range(2)]
                    edges += _crossover([tip[wire], tip[other], *beyond], len(crossings))
                    crossings.append((wire[0], other[0]))
                    tip[wire], tip[other] = beyond
            wires.remove(wire)
            edges.append((tip[wire], v))
        for wire in reversed([pair for pair in pairs if pair[0] == v]):
            wires.append(wire)
            tip[wire] = v
    return edges, crossings


@built_in(ThreeColoring, Planar3Coloring, lambda n, m: {"n": n + 11 * m * m, "m": m + 24 * m * m})
def three_coloring_to_planar_3_coloring(source: ThreeColoring) -> Planar3Coloring:
    """Draw the graph, and put a gadget that carries both colours across at each crossing."""
    return Planar3Coloring(build(range(1, len(source.graph) + 1), _drawn(source)[0]))


@three_coloring_to_planar_3_coloring.forward
def _(source: ThreeColoring, given: Solution) -> Solution:
    colours: dict[Hashable, int] = {v: given[node] for node, v in numbering(source.graph).items()}
    for number, (u, v) in enumerate(_drawn(source)[1]):
        a, b = colours[u], colours[v]
        if a == b:
            centre, inner = a, [(a + 1) % 3, (a + 2) % 3] * 2
        else:
            centre, inner = 3 - a - b, [b, a, b, a]
        colours["centre", number] = centre
        colours["port", number, 0], colours["port", number, 1] = a, b
        for i, port in enumerate([a, b, a, b]):
            colours["inner", number, i] = inner[i]
            colours["corner", number, i] = 3 - port - inner[i]
    return colours


@three_coloring_to_planar_3_coloring.backward
def _(source: ThreeColoring, colours: Solution) -> Solution:
    return {node: colours[v] for node, v in numbering(source.graph).items()}
