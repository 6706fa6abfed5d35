"""Shrink a failure, and write a folder to attach to a bug report."""

import platform
import shlex
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict, replace
from importlib import metadata
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

from exact.budget import Undecided
from reductions.campaign.cases import Case
from reductions.campaign.judging import Bench, Judgement
from reductions.campaign.simpler_programs import simpler_programs
from reductions.campaign.truth import own_budget, own_seconds
from reductions.cases.shrinking import simpler_instances
from reductions.core import documents
from reductions.core.files import write
from reductions.core.problem import Problem, bound_of, without_bound
from reductions.core.solving import asks_optimum, certified
from reductions.formats import instances
from reductions.problems.numbers.mixed_program import MixedProgram
from reductions.problems.numbers.partition import Partition

_ATTEMPTS = 500
_SKIPS_PER_ATTEMPT = 50  # a candidate that is passed over must still be made
T = TypeVar("T")


def shrink_case(bench: Bench, case: Case, verdict: Judgement) -> tuple[Problem, Judgement]:
    """The numbers behind a gadget go first, since they shrink much faster than its points do."""
    numbers = case.numbers()
    if numbers is None:
        return shrink(bench, case.draw()[0], verdict)
    numbers, verdict = _descend(bench, numbers, verdict, _simpler_numbers, case.build)
    return shrink(bench, case.build(numbers), verdict)


def shrink(bench: Bench, problem: Problem, verdict: Judgement) -> tuple[Problem, Judgement]:
    return _descend(bench, problem, verdict, _simpler, lambda same: same)


def _simpler(problem: Problem) -> Iterable[Problem]:
    if isinstance(problem, MixedProgram):
        return simpler_programs(problem)
    if (bound := bound_of(type(problem))) and asks_optimum(problem):
        # Only a whole instance has a shape, so it is lent a bound.
        return map(without_bound, simpler_instances(replace(problem, **{bound.field: 0})))
    return simpler_instances(problem)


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
    attempts, skip, tried = _ATTEMPTS, 0, set()
    deadline = time.monotonic() + 6 * own_seconds(bench.seconds)
    while True:
        # Go on from the last success, since the candidates before it have just failed.
        later = islice(enumerate(simpler(best)), skip, None)
        for position, candidate in chain(later, islice(enumerate(simpler(best)), skip)):
            if attempts <= 0 or time.monotonic() > deadline:
                return best, verdict
            built = build(candidate)
            if (text := str(built.to_json())) in tried:
                continue
            tried.add(text)
            attempts -= 1
            again = bench.judge(built)
            if again.repeats(verdict):
                best, verdict, skip = candidate, again, position
                attempts -= skip // _SKIPS_PER_ATTEMPT
                break
        else:
            return best, verdict


def write_bug_report(
    folder: Path, bench: Bench, problem: Problem, verdict: Judgement, original: str | None = None
) -> None:
    """README.txt comes last, so a folder that has it is complete.

    `original` is a user's own file, if it fails and our export of it does not.
    """
    file = f"instance.{bench.kind}"
    instances.save(problem, folder / "instance.json")
    write(folder / file, bench.solver.text_for(original or bench.export(problem).text))
    truth = f"The truth rests on: {verdict.basis}."
    with suppress(Undecided), own_budget(bench.seconds):
        write(folder / "certificate.json", documents.text_of(certified(problem).certificate or {}))
        truth = "Check the truth:\n  reductions check instance.json certificate.json"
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
    command = ["reductions", "stress", *bench.solver.option, "--format", bench.kind]
    command += ["--timeout", f"{bench.seconds:g}", "--memory", str(bench.memory >> 20)]
    command += ["--replay", file if original else "instance.json"]
    said = f"says {verdict.answer}" if verdict.answer else f"fails ({verdict.cause})"
    lines = [f"On {file} the solver {said}, and the truth is {verdict.truth}."]
    if verdict.note:
        lines.append(f"Note: {verdict.note}.")
    if verdict.outcome == "wrong":
        side = "within" if verdict.within_tolerance else "beyond"
        tolerance = bench.solver.interface.tolerance
        lines.append(f"The error is {side} the solver's tolerance of {tolerance}.")
    if original:
        lines.append("It was not shrunk, since the failure goes when the file is written anew.")
    lines += ["", *(f"{key}: {value}" for key, value in versions.items()), ""]
    lines += [f"Reproduce, in this folder:\n  {shlex.join(command)}", truth, ""]
    write(folder / "README.txt", "\n".join(lines))
