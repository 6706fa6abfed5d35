"""3-SAT → Coloring."""

from typing import Any

from exact.model.solutions import Solution
from reductions.core.reduction import built_in
from reductions.problems.graphs.coloring import Coloring
from reductions.problems.logic.three_sat import ThreeSat
from reductions.shapes.formulas import assignment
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
def _(source: ThreeSat, colours: Solution) -> list[int]:
    true = {v for v, colour in colours.items() if colour == colours["true"]}
    return assignment(source.variables, true)
