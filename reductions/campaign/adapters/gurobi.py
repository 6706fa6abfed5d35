"""Gurobi."""

from reductions.campaign.adapters import Adapter, Ready, Reply, Tolerance


def ask(path: str, ready: Ready = object) -> Reply:
    import gurobipy

    model = gurobipy.read(path, gurobipy.Env(params={"OutputFlag": 0, "Threads": 1}))
    ready()
    model.optimize()
    if model.Status != gurobipy.GRB.OPTIMAL:
        refuted = model.Status in (gurobipy.GRB.INFEASIBLE, gurobipy.GRB.INF_OR_UNBD)
        return Reply("no" if refuted else "unknown")
    return Reply("yes", {v.VarName: v.X for v in model.getVars()}, optimal=True)


ADAPTER = Adapter(
    ask, "gurobipy", ("gurobipy",), ("lp", "mps"), "system9", Tolerance(1e-6, 1e-5, gap=1e-4)
)
