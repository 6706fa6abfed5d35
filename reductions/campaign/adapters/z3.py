"""Z3."""

from reductions.campaign.adapters import Adapter, Ready, Reply


def ask(path: str, ready: Ready = object) -> Reply:
    import z3

    solver = z3.Solver()
    solver.from_file(path)
    ready()
    status = str(solver.check())
    if status != "sat":
        return Reply("no" if status == "unsat" else "unknown")
    model = solver.model()
    return Reply("yes", {name.name(): str(model[name].sexpr()) for name in model.decls()})


ADAPTER = Adapter(ask, "z3-solver", ("z3",), ("smt2",), "thm15-linf")
