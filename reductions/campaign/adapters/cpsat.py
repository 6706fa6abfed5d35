"""CP-SAT."""

from pathlib import Path
from typing import Any

from reductions.campaign.adapters import Adapter, Ready, Reply


def ask(path: str, ready: Ready = object) -> Reply:
    """CP-SAT's Python package reads no standard format, so this reads our own OPB."""
    from ortools.sat.python import cp_model

    model, variables = cp_model.CpModel(), dict[str, Any]()
    for line in Path(path).read_text().splitlines():
        if line.startswith("*"):
            continue
        words = line.split()[:-1]
        terms = words[1:] if words[0] == "min:" else words[:-2]
        weights = list(map(int, terms[::2]))
        if sum(map(abs, weights)) >= 2**62:
            return Reply("unknown")
        variables |= {v: model.new_bool_var(v) for v in terms[1::2] if v not in variables}
        total = cp_model.LinearExpr.weighted_sum([variables[v] for v in terms[1::2]], weights)
        if words[0] == "min:":
            model.minimize(total)
        else:
            model.add(total == int(words[-1]) if words[-2] == "=" else total >= int(words[-1]))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    ready()
    status = solver.solve(model)
    if status != cp_model.OPTIMAL:
        return Reply("no" if status == cp_model.INFEASIBLE else "unknown")
    return Reply("yes", {name: solver.value(v) for name, v in variables.items()}, optimal=True)


ADAPTER = Adapter(ask, "ortools", ("ortools", "ortools.sat.python.cp_model"), ("opb",), "partition")
