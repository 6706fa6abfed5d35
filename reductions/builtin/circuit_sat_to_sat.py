"""Circuit SAT → SAT, after Tseitin (1968)."""

from exact.model.solutions import Solution
from reductions.core.reduction import built_in
from reductions.problems.logic.circuit_sat import CircuitSat
from reductions.problems.logic.sat import Sat
from reductions.shapes.formulas import assignment


@built_in(CircuitSat, Sat, lambda n, m: {"n": n, "m": n + m + 1, "excess": m}, parsimonious=True)
def circuit_sat_to_sat(source: CircuitSat) -> Sat:
    """A variable for each wire, and clauses that tie each gate to its inputs."""
    wires = source.inputs + len(source.gates)
    clauses = [[wires]]
    for wire, gate in enumerate(source.gates, source.inputs + 1):
        clauses += [[wire, *(-w for w in gate)], *([-wire, w] for w in gate)]
    return Sat(wires, clauses)


@circuit_sat_to_sat.forward
def _(source: CircuitSat, literals: Solution) -> Solution:
    true = set(literals)
    for wire, gate in enumerate(source.gates, source.inputs + 1):
        true.add(wire if true.issuperset(gate) else -wire)
    return sorted(true, key=abs)


@circuit_sat_to_sat.backward
def _(source: CircuitSat, literals: Solution) -> Solution:
    return assignment(source.inputs, set(literals))
