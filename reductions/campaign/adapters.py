"""Each solver at its default settings, on one thread.

An adapter reads the exported file, and calls `ready` when only the solving is left.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass
class Reply:
    """`values` maps the exported variables to numbers or text, if the solver gave a solution."""

    answer: str
    values: dict[str, Any] | None = None
    witness: Any = None  # or else a solution of the instance, in its JSON form


@dataclass(frozen=True)
class Tolerance:
    """What a solver allows itself at its default settings."""

    rows: float = 0.0  # and bounds
    integrality: float = 0.0
    relative: bool = False  # on rows and bounds

    def __str__(self) -> str:
        if not self.rows and not self.integrality:
            return "0"
        kind = "relative" if self.relative else "absolute"
        return f"{self.rows:g} ({kind}) on rows and {self.integrality:g} on integrality"


@dataclass(frozen=True)
class Adapter:
    ask: Callable[..., Reply]
    package: str
    modules: tuple[str, ...]
    formats: tuple[str, ...]  # in order of preference
    family: str = "thm15"  # the default
    tolerance: Tolerance = Tolerance()


Ready = Callable[[], object]


def z3(path: str, ready: Ready = object) -> Reply:
    import z3

    solver = z3.Solver()
    solver.from_file(path)
    ready()
    status = str(solver.check())
    if status != "sat":
        return Reply("no" if status == "unsat" else "unknown")
    model = solver.model()
    return Reply("yes", {name.name(): str(model[name].sexpr()) for name in model.decls()})


def cvc5(path: str, ready: Ready = object) -> Reply:
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("produce-models", "true")
    parser, said = cvc5.InputParser(solver), ""
    parser.setFileInput(cvc5.InputLanguage.SMT_LIB_2_6, path)
    while not (command := parser.nextCommand()).isNull():
        ready()
        said = command.invoke(solver, parser.getSymbolManager()).strip()
    if said != "sat":
        return Reply("no" if said == "unsat" else "unknown")
    return Reply(
        "yes",
        {str(v): str(solver.getValue(v)) for v in parser.getSymbolManager().getDeclaredTerms()},
    )


def scip(path: str, ready: Ready = object) -> Reply:
    from pyscipopt import Model

    model = Model()
    model.hideOutput()
    model.readProblem(path)
    ready()
    model.optimize()
    if model.getStatus() != "optimal":
        return Reply("no" if model.getStatus() in ("infeasible", "inforunbd") else "unknown")
    return Reply("yes", {v.name: model.getVal(v) for v in model.getVars()})


def highs(path: str, ready: Ready = object) -> Reply:
    import highspy

    highspy.Highs.resetGlobalScheduler(True)  # or an earlier run fixes the number of threads
    model = highspy.Highs()  # type: ignore[no-untyped-call]
    model.setOptionValue("output_flag", False)
    model.setOptionValue("threads", 1)
    if model.readModel(path) != highspy.HighsStatus.kOk:
        raise ValueError("HiGHS could not read the file as it is")
    ready()
    model.run()
    status = model.getModelStatus().name
    if status != "kOptimal":
        return Reply("no" if "Infeasible" in status else "unknown")
    return Reply(
        "yes", dict(zip(model.getLp().col_names_, model.getSolution().col_value, strict=True))
    )


def gurobi(path: str, ready: Ready = object) -> Reply:
    import gurobipy

    model = gurobipy.read(path, gurobipy.Env(params={"OutputFlag": 0, "Threads": 1}))
    ready()
    model.optimize()
    if model.Status != gurobipy.GRB.OPTIMAL:
        refuted = model.Status in (gurobipy.GRB.INFEASIBLE, gurobipy.GRB.INF_OR_UNBD)
        return Reply("no" if refuted else "unknown")
    return Reply("yes", {v.VarName: v.X for v in model.getVars()})


def cpsat(path: str, ready: Ready = object) -> Reply:
    """CP-SAT's Python package reads no standard format, so this reads our own OPB."""
    from ortools.sat.python import cp_model

    model, variables = cp_model.CpModel(), dict[str, Any]()
    for line in Path(path).read_text().splitlines()[1:]:
        *terms, sense, side, _ = line.split()
        weights = list(map(int, terms[::2]))
        if sum(map(abs, weights)) >= 2**62:
            return Reply("unknown")
        variables |= {v: model.new_bool_var(v) for v in terms[1::2] if v not in variables}
        total = cp_model.LinearExpr.weighted_sum([variables[v] for v in terms[1::2]], weights)
        model.add(total == int(side) if sense == "=" else total >= int(side))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    ready()
    status = solver.solve(model)
    if status != cp_model.OPTIMAL:
        return Reply("no" if status == cp_model.INFEASIBLE else "unknown")
    return Reply("yes", {name: solver.value(v) for name, v in variables.items()})


def pysat(path: str) -> Reply:
    from pysat.formula import CNF
    from pysat.solvers import Glucose4  # not the solver behind our own answers

    with Glucose4(bootstrap_with=CNF(from_file=path).clauses) as solver:
        if not solver.solve():
            return Reply("no")
        return Reply("yes", {f"x{abs(v)}": int(v > 0) for v in solver.get_model()})


def exact(path: str) -> Reply:
    from reductions import load, solve

    result = solve(load(path)).to_json()
    return Reply(result["answer"], witness=result.get("witness"))


_OURS = (
    "reductions.formats.instances",
    "reductions.core.solving",
    "exact.strategic.serm.solve",
    "exact.engines.sat",
    "scipy.optimize",
)
ADAPTERS = {
    "z3": Adapter(z3, "z3-solver", ("z3",), ("smt2",), "thm15-linf"),
    "cvc5": Adapter(cvc5, "cvc5", ("cvc5",), ("smt2",), "thm15-linf"),
    "scip": Adapter(
        scip,
        "pyscipopt",
        ("pyscipopt",),
        ("lp", "mps"),
        "system9",
        Tolerance(1e-6, 1e-6, relative=True),
    ),
    "highs": Adapter(
        highs, "highspy", ("highspy",), ("lp", "mps"), "partition", Tolerance(1e-6, 1e-6)
    ),
    "cpsat": Adapter(
        cpsat, "ortools", ("ortools", "ortools.sat.python.cp_model"), ("opb",), "partition"
    ),
    "gurobi": Adapter(
        gurobi, "gurobipy", ("gurobipy",), ("lp", "mps"), "system9", Tolerance(1e-6, 1e-5)
    ),
    "pysat": Adapter(pysat, "python-sat", ("pysat", "pysat.solvers"), ("cnf",), "partition"),
    "exact": Adapter(exact, "reductions", _OURS, ("json",)),
}
