"""SCIP."""

from reductions.campaign.adapters import Adapter, Ready, Reply, Tolerance


def ask(path: str, ready: Ready = object) -> Reply:
    from pyscipopt import Model

    model = Model()
    model.hideOutput()
    model.readProblem(path)
    ready()
    model.optimize()
    if model.getStatus() != "optimal":
        return Reply("no" if model.getStatus() in ("infeasible", "inforunbd") else "unknown")
    return Reply("yes", {v.name: model.getVal(v) for v in model.getVars()}, optimal=True)


ADAPTER = Adapter(
    ask,
    "pyscipopt",
    ("pyscipopt",),
    ("lp", "mps"),
    "system9",
    Tolerance(1e-6, 1e-6, relative=True),
)
