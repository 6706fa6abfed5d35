"""Shrink a wrong answer, and write a folder to attach to a bug report."""

import platform
import shlex
from collections.abc import Callable, Iterable
from dataclasses import asdict
from importlib import metadata
from itertools import islice
from pathlib import Path
from typing import TypeVar

from reductions.campaign.cases import Case
from reductions.campaign.judging import Bench, Judgement
from reductions.cases.shrinking import simpler_instances
from reductions.core import documents
from reductions.core.files import write
from reductions.core.problem import Problem
from reductions.core.solving import certified
from reductions.formats import instances
from reductions.problems.numbers.partition import Partition

_ATTEMPTS = 400
T = TypeVar("T")


def shrink(bench: Bench, case: Case, verdict: Judgement) -> tuple[Problem, Judgement]:
    """The numbers behind a gadget go first, since they shrink much faster than its points do."""
    numbers = case.numbers()
    if numbers is not None:
        numbers, verdict = _descend(bench, numbers, verdict, _simpler_numbers, case.build)
    return _descend(bench, case.build(numbers), verdict, simpler_instances, lambda p: p)


def _simpler_numbers(numbers: list[int]) -> Iterable[list[int]]:
    """A gadget needs at least one number, and positive ones."""
    lists = (vars(each)["numbers"] for each in simpler_instances(Partition(numbers)))
    return (each for each in lists if each and all(each))


def _descend(
    bench: Bench,
    best: T,
    verdict: Judgement,
    simpler: Callable[[T], Iterable[T]],
    build: Callable[[T], Problem],
) -> tuple[T, Judgement]:
    """Every step is judged afresh, so its truth is certified again."""
    failure = "wrong", verdict.answer, verdict.within_tolerance
    attempts, patience, skip = _ATTEMPTS, 6 * bench.seconds, 0
    while True:
        # Go on from the last success, since the candidates before it have just failed.
        candidates = list(enumerate(islice(simpler(best), attempts)))
        for position, candidate in candidates[skip:] + candidates[:skip]:
            if attempts <= 0 or patience <= 0:
                return best, verdict
            again = bench.judge(build(candidate))
            attempts, patience = attempts - 1, patience - again.seconds
            if (again.outcome, again.answer, again.within_tolerance) == failure:
                best, verdict, skip = candidate, again, position
                break
        else:
            return best, verdict


def write_bug_report(folder: Path, bench: Bench, problem: Problem, verdict: Judgement) -> None:
    """README.txt comes last, so a folder that has it is complete."""
    instances.save(problem, folder / "instance.json")
    write(folder / f"instance.{bench.kind}", bench.export(problem).text)
    write(folder / "certificate.json", documents.text_of(certified(problem).certificate or {}))
    versions = {
        "solver": bench.solver.version or bench.solver.name,
        "reductions": metadata.version("reductions"),
        "python": platform.python_version(),
        "system": f"{platform.system()} {platform.machine()}",
    }
    write(
        folder / "report.json",
        documents.text_of({"format": documents.FORMAT, **asdict(verdict), "versions": versions}),
    )
    command = [
        "reductions",
        "stress",
        *bench.solver.option,
        "--format",
        bench.kind,
        "--replay",
        "instance.json",
    ]
    side = "within" if verdict.within_tolerance else "beyond"
    lines = [
        f"On instance.{bench.kind} the solver says {verdict.answer}, and the truth is "
        f"{verdict.truth}.",
        *([f"Note: {verdict.note}."] if verdict.note else []),
        f"The error is {side} the solver's tolerance of {bench.solver.tolerance}.",
        "",
        *(f"{key}: {value}" for key, value in versions.items()),
        "",
        f"Reproduce, in this folder:\n  {shlex.join(command)}",
        "Check the truth:\n  reductions check instance.json certificate.json\n",
    ]
    write(folder / "README.txt", "\n".join(lines))
