"""Ordinary 0/1 programs, each asked at its optimum (YES) and one past it (NO)."""

import random
import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import networkx as nx

from benchmarks import peers
from benchmarks.rows import _against
from reductions import export, problem, solve
from reductions.problems import Clique, Knapsack, SetCover, VertexCover
from reductions.shapes.annotations import Bound, Natural, Naturals, Rows


@problem
class Packing:
    """A knapsack with several capacities."""

    variables: Natural
    rows: Rows
    values: Naturals
    goal: Bound

    def model(self, m):
        x = m.bools(self.variables)
        for a, _, capacity in self.rows:
            m.require(m.dot(a.values(), [x[j] for j in a]) <= capacity)
        m.maximize(m.dot(self.values, x), bound=self.goal)
        return x


def _knapsacks(rng):
    """Pisinger's three classes, with half the total weight as the capacity."""
    for kind, n, top in (("free", 200, 2**30), ("weak", 100, 10**6), ("strong", 40, 10**4)):
        weights = [rng.randint(1, top) for _ in range(n)]
        if kind == "free":
            values = [rng.randint(1, top) for _ in weights]
        elif kind == "weak":
            values = [max(1, a + rng.randint(-top // 10, top // 10)) for a in weights]
        else:
            values = [a + top // 10 for a in weights]
        yield f"{kind} {n}", partial(Knapsack, weights, values, sum(weights) // 2), 1


def _several_rows(rng):
    """Values are independent of the weights, or follow them as in Chu and Beasley's instances."""
    for kind, m, n in (("free", 10, 100), ("free", 5, 200), ("correlated", 5, 40)):
        weights = [[rng.randint(1, 1000) for _ in range(n)] for _ in range(m)]
        values = [rng.randint(1, 500) for _ in range(n)]
        if kind == "correlated":
            values = [a + sum(row[j] for row in weights) // m for j, a in enumerate(values)]
        rows = [(row, None, sum(row) // 2) for row in weights]
        yield f"{kind} {m} × {n}", partial(Packing, n, rows, values), 1


def _set_covers(rng):
    for elements, n in ((40, 40), (60, 100), (80, 200)):
        sets = [set(rng.sample(range(elements), rng.randint(3, 8))) for _ in range(n)]
        yield f"{elements} × {n}", partial(SetCover, set().union(*sets), sets), -1


def _vertex_covers(rng):
    for n, degree in ((50, 10), (100, 6), (200, 4)):
        graph = nx.gnm_random_graph(n, n * degree // 2, rng)
        yield f"{n}, degree {degree}", partial(VertexCover, graph), -1


def _cliques(rng):
    for n, density in ((40, 0.5), (70, 0.7), (100, 0.9)):
        yield f"{n}, density {density}", partial(Clique, nx.gnp_random_graph(n, density, rng)), 1


# Each yields a name, a constructor that lacks only the bound, and the sign of the objective.
FAMILIES = {
    "knapsack": _knapsacks,
    "rows": _several_rows,
    "set cover": _set_covers,
    "vertex cover": _vertex_covers,
    "clique": _cliques,
}


def _races(terms, contenders):
    for family, inputs in FAMILIES.items():
        for name, build, sign in inputs(random.Random(f"{family} {terms.seed}")):
            optimum = solve(build(None)).optimum
            for bound in (optimum, optimum + sign):
                asked = partial(build, bound)
                yield _against(f"{family} {name}", asked, contenders(asked()), terms)


def programs(terms):
    return _races(terms, lambda asked: peers.reading(asked, "gurobi", "cpsat", "scip", "highs"))


def _exact_scip(asked, limit, ready):
    """The whole command, as it has no Python interface. It writes a VIPR certificate."""
    if shutil.which("scip") is None:
        raise RuntimeError("there is no scip on the PATH")
    with tempfile.TemporaryDirectory() as folder:
        export(asked, Path(folder, "input.lp"))
        script = "set exact enable TRUE set certificate filename proof.vipr read input.lp optimize"
        ready()
        # The harness kills only this process, so the solver must stop by itself too.
        command = ["scip", "-c", f"set limits time {limit} {script} quit"]
        output = subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout
    if "exact solving mode" not in output:
        raise RuntimeError("this scip has no exact mode")
    if "[optimal solution found]" in output:
        return "yes"
    return "no" if "[infeasible]" in output else "unknown"


def programs_exact(terms):
    return _races(terms, lambda asked: {"exact SCIP": partial(_exact_scip, asked, terms.limit)})


ROWS = {programs: 2, programs_exact: 5}
