"""The rows of the table. Each yields its races."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks import inputs, peers
from benchmarks.racing import Race, race, timed
from reductions import check, extract, generate, load, reduce, save, solve
from reductions.problems import Serm
from reductions.shapes.graphs import small_graphs
from reductions.verifier.trial import passes

_ANSWERS = ("yes", "no")


@dataclass
class Terms:
    seed: int
    limit: float  # seconds for each peer
    data: Path  # a folder with the published files


def _against(name, build, contenders, terms, **options) -> Race:
    """We are timed from the bare instance to its certificate, which must then be accepted."""

    def ours(ready):
        ready()
        return solve(build(), **options).certificate

    def checker(ready):
        problem, certificate = build(), json.loads(json.dumps(run.answer))
        ready()
        return check(problem, certificate).valid

    run = timed(ours, 600)
    checked = timed(checker, 600)
    if not checked.answer:
        raise RuntimeError(f"{name}: no accepted certificate {run.error}")
    run.answer = run.answer.get("errors", run.answer["answer"])
    return race(f"{name}: {run.answer}", run, checked.seconds, contenders, terms.limit)


def _general(system9):
    return peers.reading(system9, "gurobi", "scip", "z3", "cvc5")


def _gadgets(terms, sizes, contenders=_general, **options) -> Iterator[Race]:
    """The peers get System (9), the closed and bounded form that suits them best."""
    for d, answer in product(sizes, _ANSWERS):
        recipe = {"size": d, "bits": d, "answer": answer, "seed": terms.seed, **options}
        ours, theirs = (generate("thm15", **recipe, system9=closed) for closed in (False, True))
        build = partial(ours.with_agents, ours.agents())
        yield _against(f"d = {d}", build, contenders(theirs), terms)


def plain(terms):
    return _gadgets(terms, (9, 16, 25, 36))


def disguised(terms):
    return _gadgets(terms, (16,), disguise=True)


def disguised_36(terms):
    def contenders(system9):
        return {
            "scip": partial(peers.scip_in_doubles, system9.sample),
            **peers.reading(system9, "z3"),
        }

    return _gadgets(terms, (36,), contenders, disguise=True)


def disguised_49(terms):
    recipe = {"size": 49, "bits": 49, "answer": "no", "seed": terms.seed}
    numbers = generate("partition", **recipe).numbers
    gadget = generate("thm15", numbers=numbers, disguise=True, seed=terms.seed)
    build = partial(gadget.with_agents, gadget.agents())
    result = _against("d = 49", build, {"NumPy": partial(peers.bare_halves, numbers)}, terms)
    result.notes.append(f"we used {result.ours.megabytes:.0f} MiB")
    yield result


def partition(terms):
    problem = generate("partition", size=28, bits=32, answer="no", seed=terms.seed)
    yield _against("d = 28", problem.copy, peers.reading(problem, "cpsat"), terms)


def random(terms):
    kinds = {"clean": {}, "noisy": {"flips": 3}, "stretched": {"stretch": 1.5}}
    for norm, d, n, kind in product(("l2", "linf"), (2, 5, 10), (100, 1000, 10_000), kinds):
        arrays = inputs.sample(terms.seed, n, d, norm, **kinds[kind])
        build = partial(Serm.from_arrays, *arrays, cost=norm)
        names = ["gurobi", *["highs"] * (norm == "linf"), "scip", "z3"]
        yield _against(f"{norm} {n} × {d} {kind}", build, peers.reading(build(), *names), terms)


def _theorem_14(terms, n):
    for flips in (0, n // 100):
        arrays = inputs.essentially_adversarial(terms.seed, n, 50, flips)
        peer = {"CVXPY": partial(peers.clarabel, *arrays)}
        yield _against(f"{n} × 50", partial(Serm.from_arrays, *arrays), peer, terms)


def thm14_large(terms):
    return _theorem_14(terms, 100_000)


def thm14_small(terms):
    return _theorem_14(terms, 1000)


def _least_error(terms, name, peer):
    tables = {
        f"{n} × {d}, {flips} flips": inputs.sample(terms.seed, n, d, flips=flips, reward=0.5)
        for n, d, flips in ((60, 2, 5), (60, 4, 8), (100, 3, 10), (120, 5, 8), (150, 3, 15))
    }
    if (path := terms.data / "tables" / "banknote_authentication.csv").exists():
        sample = load(path, label=5).sample
        x, y = sample.x.image, sample.y
        tables["banknote, r = 1/2"] = x, y, np.full(len(y), 0.5)
        tables["banknote, adversarial"] = x, y, -0.05 * y
    for title, arrays in tables.items():
        build, contenders = partial(Serm.from_arrays, *arrays), {name: partial(peer, *arrays)}
        yield _against(title, build, contenders, terms, min_errors=True)


def least_error_scip(terms):
    return _least_error(terms, "scip", peers.scip_least_error)


def least_error_gurobi(terms):
    return _least_error(terms, "gurobi", peers.gurobi_least_error)


def graphs(terms):
    for reduction in (inputs.complement, inputs.add_apex, inputs.subdivide_twice):
        graphs = [graph for n in range(1, 8) for graph in small_graphs(n)]
        sources = [reduction.source(g, k) for g in graphs for k in range(len(g) + 1)]

        def ours(ready, reduction=reduction, sources=sources):
            ready()
            return all(passes(reduction, source) for source in sources)

        loop = {"the loop": partial(peers.brute_force, reduction, sources)}
        yield race(reduction.name, timed(ours, 600), None, loop, terms.limit)


def chain(terms):
    """There is no peer, so the ratio is to the limit."""
    path = terms.data / "cnf" / "uf50-01.cnf"
    formula = load(path) if path.exists() else generate("3-sat", size=50, seed=terms.seed)

    def ours(ready):
        ready()
        reduced = reduce(formula, "serm")
        return formula.is_solution(extract(reduced, solve(reduced).witness)[1])

    yield race(path.name if path.exists() else "planted", timed(ours, 600), None, {}, terms.limit)


def _command(*words):
    def contender(ready):
        ready()
        return subprocess.run([sys.executable, *words], capture_output=True, check=True).returncode

    return contender


def solve_command(terms):
    imports = {"the imports": _command("-c", "import numpy, flint, pysat.solvers")}
    with tempfile.TemporaryDirectory() as folder:
        path, proof = f"{folder}/hard.json", f"{folder}/proof.json"
        for answer in _ANSWERS:
            save(generate("thm15", size=16, answer=answer, disguise=True, seed=terms.seed), path)
            ours = timed(_command("-m", "reductions", "solve", path, "--certificate", proof), 600)
            checking = timed(_command("-m", "reductions", "check", path, proof), 600).seconds
            yield race(f"d = 16: {answer}", ours, checking, imports, terms.limit)


def help_command(terms):
    ours, sympy = _command("-m", "reductions", "--help"), _command("-c", "import sympy")
    yield race("--help", timed(ours, 600), None, {"import sympy": sympy}, terms.limit)


# Each row with the ratio that it aims for, as a geometric mean.
ROWS = {
    plain: 2,
    disguised: 100,
    disguised_36: 1,
    disguised_49: 1 / 2,
    partition: 1000,
    random: 2,
    thm14_large: 20,
    thm14_small: 2,
    least_error_scip: 2,
    least_error_gurobi: 2,
    graphs: 10,
    chain: 1,
    solve_command: 1 / 3,
    help_command: 1,
}
