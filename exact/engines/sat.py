"""SAT by CaDiCaL, with a DRAT proof for no."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from pysat.solvers import Cadical195, Minisat22

from exact.budget import spend
from exact.model.constraints import Constraints
from exact.proofs.cnf import Cnf
from exact.proofs.decision import Decision
from exact.proofs.zero_one import Drat, ZeroOneDecision

# CaDiCaL cannot be interrupted, so it runs in slices; between them time-outs and Ctrl-C work.
_SLICE = 1000
_SMALL = 5000
T = TypeVar("T")


def aside(call: Callable[[], T]) -> T:
    """On the main thread, PySAT answers Ctrl-C by jumping out of native code. Here it does not."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(call).result()


def solve(constraints: Constraints, prove: bool = True) -> ZeroOneDecision:
    """The witness is the set of true variables."""
    clauses = Cnf(constraints).clauses
    if not all(clauses):
        return Decision("no", "sat", proof=Drat(()))
    spend(len(clauses) / 7)
    # The verifier asks thousands of small questions, where MiniSat starts faster.
    small = not prove and len(clauses) <= _SMALL
    with (Minisat22 if small else Cadical195)(bootstrap_with=clauses, with_proof=prove) as solver:
        while True:
            solver.conf_budget(_SLICE)
            satisfiable = (
                solver.solve_limited(expect_interrupt=True)
                if small
                else aside(solver.solve_limited)
            )
            if satisfiable is not None:
                break
            spend(_SLICE)
        if satisfiable:
            model = solver.get_model() or []
            return Decision("yes", "sat", {v for v in model if 0 < v <= constraints.variables})
        proof = Drat(tuple(solver.get_proof())) if prove else None
    return Decision("no", "sat", proof=proof)
