"""SAT → Circuit SAT (folklore)."""

from reductions.core.reduction import built_in, unchanged
from reductions.problems.logic.circuit_sat import CircuitSat
from reductions.problems.logic.sat import Sat


@built_in(Sat, CircuitSat, lambda n, m, excess: {"n": n + m + 1, "m": 4 * m + excess})
def sat_to_circuit_sat(source: Sat) -> CircuitSat:
    """A gate for each clause says that it fails, and the last that none does."""
    fails = [[-v for v in clause] for clause in source.clauses]
    none = [-wire for wire in range(source.variables + 1, source.variables + len(fails) + 1)]
    return CircuitSat(source.variables, [*fails, none])


sat_to_circuit_sat.forward(unchanged)


sat_to_circuit_sat.backward(unchanged)
