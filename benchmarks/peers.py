"""The peers, each on its natural encoding. Building or reading a model is not timed."""

import tempfile
from functools import partial
from itertools import combinations, product
from pathlib import Path

import cvxpy
import gurobipy
import numpy as np
import pyscipopt

from benchmarks.racing import Contender
from reductions import export
from reductions.campaign.adapters import all_adapters
from reductions.problems import Problem

_FOLDER = tempfile.TemporaryDirectory()
_MARGIN = 1e-4


def _ask(name, path, ready):
    return all_adapters()[name].ask(str(path), ready).answer


def reading(problem: Problem, *names: str) -> dict[str, Contender]:
    """Each peer on the file that `export` writes for it."""
    paths = {name: Path(_FOLDER.name, f"input.{all_adapters()[name].formats[0]}") for name in names}
    for path in set(paths.values()):
        export(problem, path)
    return {name: partial(_ask, name, path) for name, path in paths.items()}


def scip_in_doubles(sample, ready):
    """System (9) on the nearest doubles, for numbers that `export` refuses to round."""
    model = pyscipopt.Model()
    model.hideOutput()
    w, b = [model.addVar(lb=-1, ub=1) for _ in range(sample.d)], model.addVar(lb=None)
    model.addCons(sum(v * v for v in w) == 1)
    rows = zip(sample.x.image.tolist(), sample.y.tolist(), sample.reach.image[:, 0], strict=True)
    for place, y, reach in rows:
        score = sum(a * v for a, v in zip(place, w, strict=True)) + b + float(reach)
        model.addCons(y * score >= float(sample.slack) * (y < 0))
    ready()
    model.optimize()
    return {"optimal": "yes", "infeasible": "no"}.get(model.getStatus(), "unknown")


def clarabel(x, y, r, ready):
    """Theorem 14's first program. Only Clarabel's own time would leave out CVXPY, the peer."""
    ready()
    w, b, slack = cvxpy.Variable(x.shape[1]), cvxpy.Variable(), cvxpy.Variable()
    up = y > 0
    rows = [x[up] @ w + b >= -r[up], x[~up] @ w + b <= -r[~up] - slack, cvxpy.norm(w) <= 1]
    cvxpy.Problem(cvxpy.Maximize(slack), rows).solve(cvxpy.CLARABEL, max_threads=1)
    return "yes" if slack.value > 1e-7 else "no"


def _least_error(model, real, binary, add, x, y, r):
    """‖w‖ = 1, and a binary that excuses each agent. ‖w‖ ≤ 1 is enough where it is convex."""
    x = x - x.mean(axis=0)
    lengths = np.linalg.norm(x, axis=1) + abs(r)
    top = float(lengths.max()) + 1
    w, b = [real(-1, 1) for _ in x[0]], real(-top, top)
    wrong = [binary() for _ in y]
    length = sum(v * v for v in w)
    add(length <= 1 if r[y < 0].min() >= r[y > 0].max() else length == 1)
    for place, label, reward, big, excused in zip(
        x.tolist(), y.tolist(), r.tolist(), (lengths + top).tolist(), wrong, strict=True
    ):
        score = sum(a * v for a, v in zip(place, w, strict=True)) + b + reward
        add(label * score + big * excused >= _MARGIN * (label < 0))
    model.setObjective(sum(wrong))


def scip_least_error(x, y, r, ready):
    model = pyscipopt.Model()
    model.hideOutput()

    def real(low, high):
        return model.addVar(lb=low, ub=high)

    _least_error(model, real, partial(model.addVar, vtype="B"), model.addCons, x, y, r)
    ready()
    model.optimize()
    return round(model.getObjVal())


def gurobi_least_error(x, y, r, ready):
    model = gurobipy.Model(env=gurobipy.Env(params={"OutputFlag": 0, "Threads": 1}))
    _least_error(model, model.addVar, partial(model.addVar, vtype="B"), model.addConstr, x, y, r)
    model.update()
    ready()
    model.optimize()
    return round(model.ObjVal)


def bare_halves(numbers, ready):
    """Partition by meeting in the middle on the bare numbers, with no certificate."""
    ready()

    def sums(part):
        found = np.zeros(1, dtype=np.int64)
        for a in part:
            found = np.concatenate([found, found + a])
        return found

    rest, half = numbers[1:], len(numbers) // 2  # the first number may as well stay out
    have, need = np.sort(sums(rest[:half])), np.sort(sum(numbers) // 2 - sums(rest[half:]))
    return "yes" if (have[np.searchsorted(have, need) % len(have)] == need).any() else "no"


def brute_force(reduction, sources, ready):
    """Every candidate solution on both sides, until one works."""
    ready()
    return all(_solvable(source) == _solvable(reduction(source)) for source in sources)


def _solvable(problem):
    graph, k = problem.graph, problem.k
    if problem.name == "coloring":
        every = (dict(zip(graph, row, strict=True)) for row in product(range(k), repeat=len(graph)))
        return any(all(colour[u] != colour[v] for u, v in graph.edges) for colour in every)
    sets = (set(part) for size in range(len(graph) + 1) for part in combinations(graph, size))
    if problem.name == "vertex-cover":
        return any(len(s) <= k and all(u in s or v in s for u, v in graph.edges) for s in sets)
    joined = problem.name == "clique"
    return any(
        len(s) >= k and all(graph.has_edge(*e) == joined for e in combinations(s, 2)) for s in sets
    )
