"""SAT by CaDiCaL, with a DRAT proof for no."""

from pysat.solvers import Cadical195, Minisat22

from exact.engines.budget import spend
from exact.model.cnf import Cnf
from exact.model.constraints import Constraints
from exact.model.decision import Decision

# CaDiCaL cannot be interrupted, so it runs in slices; between them time-outs and Ctrl-C work.
_SLICE = 1000
_SMALL = 5000


def solve(constraints: Constraints, prove: bool = True) -> Decision:
    """The witness is the set of true variables."""
    clauses = Cnf(constraints).clauses
    if not all(clauses):
        return Decision("no", "sat", proof={"rule": "drat", "lines": []})
    spend(len(clauses) / 10)
    # The verifier asks thousands of small questions, where MiniSat starts faster.
    engine = Cadical195 if prove or len(clauses) > _SMALL else Minisat22
    with engine(bootstrap_with=clauses, with_proof=prove) as solver:
        while True:
            solver.conf_budget(_SLICE)
            satisfiable = solver.solve_limited()
            if satisfiable is not None:
                break
            spend(_SLICE)
        if satisfiable:
            model = solver.get_model() or []
            return Decision("yes", "sat", {v for v in model if 0 < v <= constraints.variables})
        lines = solver.get_proof() if prove else []
    return Decision("no", "sat", proof={"rule": "drat", "lines": lines})
