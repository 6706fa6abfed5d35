"""How soon a default campaign catches each bug of buggy_solver.py, and how soon CNFgen does.

Run `python -m benchmarks.planted_bugs [SEED]`, with the `benchmarks` extra. CNFgen's random 3-CNF
gets the same judge, and as long as a whole default campaign takes on the solver with no bug.
"""

import shlex
import sys
import time
from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import count

from benchmarks import buggy_solver
from reductions.campaign.cases import Sweep
from reductions.campaign.judging import FAILURES, Bench
from reductions.campaign.plans import MIXTURE_COUNT, Plan, Request
from reductions.campaign.solvers import choose
from reductions.campaign.truth import Truth
from reductions.problems import Problem
from reductions.problems.logic.sat import Sat

Cases = Iterable[tuple[Problem, Truth | None]]


def default_plan(bug: str, seed: int) -> Plan:
    solver = choose(None, shlex.join([sys.executable, "-S", buggy_solver.__file__, bug]))
    return Request(solver, None, None, None, None, None, seed, "cnf", 10, 4096).plan(None)[0]


def ours(sweep: Sweep) -> Cases:
    return (sweep.case(index).draw() for index in range(MIXTURE_COUNT))


def cnfgen(seconds: float, first_seed: int) -> Iterator[tuple[Problem, None]]:
    deadline, draw = time.monotonic() + seconds, import_module("cnfgen").RandomKCNF
    for seed in count(first_seed):
        if time.monotonic() > deadline:
            return
        n = (10, 20, 40)[seed % 3]
        yield Sat(n, [list(c) for c in draw(3, n, round(4.26 * n), seed=seed).clauses()]), None


def first_failure(bench: Bench, cases: Cases) -> int | None:
    outcomes = (bench.judge(*case).outcome for case in cases)
    return next((n for n, outcome in enumerate(outcomes, 1) if outcome in FAILURES), None)


def main(seed: int) -> None:
    plan, start = default_plan("none", seed), time.monotonic()
    print("no bug:", first_failure(plan.bench, ours(plan.sweep)))
    seconds = time.monotonic() - start
    print(f"runs until a failure, by default and with CNFgen for {seconds:.1f} s")
    for bug in buggy_solver.BUGS:
        plan = default_plan(bug, seed)
        sources = (ours(plan.sweep), cnfgen(seconds, 10**6 * seed + 1))
        runs = (first_failure(plan.bench, each) for each in sources)
        print(f"{bug}:", *runs, flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 0)
