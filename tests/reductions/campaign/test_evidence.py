"""Whatever a solver prints or writes is checked, and so is the way that it ends."""

import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from exact.budget import Undecided
from reductions.campaign import judging
from reductions.campaign.judging import Bench
from reductions.campaign.solvers import choose
from reductions.problems import Knapsack, MixedProgram, Sat, SubsetSum

YES = Sat(3, [[1, 2], [-1, -2], [2, 3]])
NO = Sat(2, [[1, 2], [1, -2], [-1, 2], [-1, -2]])
KNAPSACK = Knapsack([1, 2, 3], [6, 10, 12], 5)


def judged(script, problem, kind="cnf", tolerance=None):
    command = shlex.join(["sh", "-c", script, "{}", "{proof}"])
    return Bench(choose(None, command, tolerance), kind, 60, 2**32).judge(problem)


@pytest.mark.parametrize(
    ("lines", "then", "outcome", "cause", "checked"),
    [
        ("s SATISFIABLE|v -1 2 3 0", "exit 10", "correct", "", "solution"),
        ("s SATISFIABLE|v -1 2 0", "", "correct", "", "solution"),  # no clause needs 3
        ("s SATISFIABLE", "", "correct", "", ""),
        ("SAT|1 -2 3 0", "", "correct", "", "solution"),
        ("SAT|1 2 3 0", "", "wrong", "solution", "solution"),
        ("s SATISFIABLE|v 2 0", "", "wrong", "solution", "solution"),
        ("s SATISFIABLE|v -1 2 3", "", "wrong", "solution", "solution"),
        ("s SATISFIABLE|v -1 2 3 -3 0", "", "wrong", "solution", "solution"),
        ("s SATISFIABLE|v -1 2 3 0", "exit 20", "error", "exit status", ""),
        ("s SATISFIABLE|v -1 2 3 0", "exit 1", "error", "exit status", ""),
        ("s SATISFIABLE|v -1 2 3 0", "kill -SEGV $$", "error", "signal 11", ""),
        ("sat|==1==ERROR: LeakSanitizer: leaks", "", "error", "LeakSanitizer: leaks", ""),
        ("sat|a.c:1:2: runtime error: shift", "", "error", "runtime error: shift", ""),
        ("INDETERMINATE", "", "unknown", "", ""),
        ("c UNKNOWN", "", "unknown", "", ""),
        ("c UNKNOWN|s SATISFIABLE", "", "correct", "", ""),
        ("s UNKNOWN", "exit 1", "unknown", "", ""),
        ("s UNKNOWN", "exit 10", "error", "exit status", ""),
    ],
)
def test_models_and_endings(lines, then, outcome, cause, checked):
    verdict = judged(f"echo '{lines}' | tr '|' '\\n'; {then}", YES)
    assert (verdict.outcome, verdict.cause, verdict.checked) == (outcome, cause, checked)


@pytest.mark.parametrize(
    ("proof", "outcome"), [("1 0 0", "correct"), ("0", "wrong"), ("", "wrong"), ("1 z", "wrong")]
)
def test_a_proof(proof, outcome):
    verdict = judged(f'echo {proof} > "$1"; echo unsat', NO)
    assert (verdict.outcome, verdict.checked) == (outcome, "proof")


@pytest.mark.parametrize(
    ("lines", "cause", "checked"),
    [
        ("o -22|s OPTIMUM FOUND|v -x1 x2 x3", "", "optimum"),
        ("o -18|s OPTIMUM FOUND|v x1 -x2 x3", "optimum", "optimum"),
        ("o -23|s OPTIMUM FOUND|v -x1 x2 x3", "optimum", "optimum"),
        ("o -22|s OPTIMUM FOUND", "", "optimum"),
        ("o -18|s OPTIMUM FOUND", "optimum", "optimum"),
        ("o -18|s SATISFIABLE|v x1 -x2 x3", "", "solution"),
    ],
)
def test_an_optimum(lines, cause, checked):
    verdict = judged(f"echo '{lines}' | tr '|' '\\n'", KNAPSACK, "opb")
    assert (verdict.cause, verdict.checked) == (cause, checked)


@pytest.mark.parametrize(("tolerance", "within"), [(None, False), (1e-9, False), (1e-6, True)])
@pytest.mark.parametrize("point", ["x1=0 x2=1e-7", "-x1 -x2"])
def test_a_commands_tolerance(point, tolerance, within):
    verdict = judged(f"echo sat; echo v {point}", SubsetSum([3, 10**7], 1), "lp", tolerance)
    assert (verdict.outcome, verdict.within_tolerance) == ("wrong", within)


@pytest.mark.parametrize(
    ("code", "cause"), [("", ""), ("*p = 1;", "AddressSanitizer: heap-use-after-free")]
)
def test_a_binary_with_address_sanitizer(code, cause):
    Path("a.c").write_text(
        "#include <stdio.h>\n#include <stdlib.h>\n"
        f'int main() {{ char *p = malloc(1); puts("sat"); fflush(stdout); free(p); {code} }}'
    )
    build = ["gcc", "-fsanitize=address", "a.c"]
    if not shutil.which("gcc") or subprocess.run(build, check=False).returncode:
        pytest.skip("there is no compiler with AddressSanitizer")
    assert judged("ASAN_OPTIONS=detect_leaks=0 ./a.out", YES).cause == cause


@pytest.mark.parametrize(("items", "outcome"), [({1, 2}, "correct"), ({0, 2}, "wrong")])
def test_a_functions_optimum(items, outcome):
    verdict = Bench(choose(lambda _: ("yes", items), None), "json", 60, 2**32).judge(KNAPSACK)
    assert (verdict.outcome, verdict.checked) == (outcome, "optimum")


@pytest.mark.parametrize(
    ("point", "cause"),
    [
        ("x1=2 y2=0.333333333", ""),
        ("x1=2 y2=0.333333334", ""),
        ("x1=2 y2=0.33", "optimum"),
        ("x1=2 y2=0.34", "solution"),
        ("x1=2.4 y2=0", "solution"),
        ("x1=3 y2=-0.5", "solution"),
    ],
)
def test_a_point_with_integers_and_reals(point, cause):
    variables = {"a": ("integer", 0, 5), "b": ("real", 0, None)}
    program = MixedProgram(variables, [({"a": 2.5, "b": 3}, None, 6)], ("max", {"a": 3, "b": 1}, 7))
    assert judged(f"echo s OPTIMUM FOUND; echo v {point}", program, "lp", 1e-6).cause == cause


@pytest.mark.parametrize(
    ("script", "problem", "outcome"),
    [
        ("kill -SEGV $$", YES, "error"),
        ("echo sat; echo v 1 2 3 0", YES, "wrong"),
        ("echo sat; echo v -1 2 3 0", YES, "correct"),
        ('echo 1 0 0 > "$1"; echo unsat', NO, "correct"),
        ("echo unsat", NO, "skipped"),
        ("echo sat", YES, "skipped"),
    ],
)
def test_an_instance_that_we_cannot_decide(monkeypatch, script, problem, outcome):
    def too_hard(problem):
        raise Undecided("time ran out")

    monkeypatch.setattr(judging, "by_certificate", too_hard)
    assert judged(script, problem).outcome == outcome


def test_a_fractional_point_is_no_solution_even_if_it_rounds_to_one():
    verdict = judged("echo sat; echo v x1=0.7 x2=0.3", SubsetSum([3, 3], 3), "lp", 1e-6)
    assert (verdict.cause, verdict.within_tolerance) == ("solution", False)
