"""SAT by CaDiCaL, with a DRAT proof for no."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

import pysolvers
from pysat.solvers import Cadical195, Minisat22

from exact import limits
from exact.budget import Undecided, spend
from exact.model.constraints import Constraints
from exact.proofs import drat
from exact.proofs.cnf import Cnf
from exact.proofs.decision import Decision
from exact.proofs.notation import Deferred
from exact.proofs.zero_one import Drat, ZeroOneDecision

# CaDiCaL cannot be interrupted, so it runs in slices; between them time-outs and Ctrl-C work.
_SLICE = 1000
_SMALL = 5000
# In bytes of binary DRAT. A short proof stays readable, and a long one repays loading Numba.
PACKED_FROM, TRIMMED_FROM = 2**14, 2**21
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
        proof = _proof(solver, clauses) if prove else None
    return Decision("no", "sat", proof=proof)


def _proof(solver: Cadical195, clauses: list[list[int]]) -> Drat:
    """PySAT's `get_proof` makes a string of each line, so a long proof is read from its file."""
    pysolvers.flushpr(solver.prfp)
    size = os.fstat(solver.prfile.fileno()).st_size
    if size < PACKED_FROM:
        return Drat(tuple(solver.get_proof()))
    if size > limits.PROOF_BYTES:
        raise Undecided(f"the SAT solver says no, but its proof of {size:,} bytes is too long")
    solver.prfile.seek(0)
    packed = drat.pack(iter(partial(solver.prfile.read, drat.BLOCK), b""))
    return Drat((), packed if size < TRIMMED_FROM else Deferred(partial(_trimmed, clauses, packed)))


def _trimmed(clauses: list[list[int]], packed: tuple[str, ...]) -> tuple[str, ...]:
    """This takes about as long as the search did. If time runs out, the whole proof will do."""
    from exact.engines.trimming import trimmed

    try:
        return drat.pack(trimmed(clauses, drat.of_binary(drat.unpack(packed))))
    except Undecided:
        return packed
