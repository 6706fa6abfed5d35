"""Glucose, through PySAT."""

from reductions.campaign.adapters import Adapter, Reply


def ask(path: str) -> Reply:
    from pysat.formula import CNF
    from pysat.solvers import Glucose4  # not the solver behind our own answers

    with Glucose4(bootstrap_with=CNF(from_file=path).clauses) as solver:
        if not solver.solve():
            return Reply("no")
        return Reply("yes", {f"x{abs(v)}": int(v > 0) for v in solver.get_model()})


ADAPTER = Adapter(ask, "python-sat", ("pysat", "pysat.solvers"), ("cnf",), "partition")
