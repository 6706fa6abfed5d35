"""Write a folder to attach to a bug report."""

import platform
import shlex
from contextlib import suppress
from dataclasses import asdict, replace
from importlib import metadata
from pathlib import Path

from exact.budget import Undecided
from exact.errors import InputError
from reductions.campaign.judging import Bench
from reductions.campaign.shrinking import Shrunk
from reductions.campaign.truth import own_budget
from reductions.core import documents
from reductions.core.files import write
from reductions.core.solving import certified
from reductions.formats import instances


def write_bug_report(
    folder: Path, bench: Bench, shrunk: Shrunk, original: str | None = None
) -> None:
    """README.txt comes last, so a folder that has it is complete.

    `original` is a user's own file, if it fails and our export of it does not.
    """
    problem, verdict, finished = shrunk
    file = f"instance.{bench.kind}"
    instances.save(problem, folder / "instance.json")
    write(folder / file, bench.solver.text_for(original or bench.export(problem).text))
    truth = f"The truth rests on: {verdict.basis}." if verdict.basis else ""
    with suppress(Undecided, InputError), own_budget(bench.seconds):
        result = certified(problem)
        write(folder / "certificate.json", documents.text_of(result.certificate or {}))
        verdict = replace(verdict, truth=result.answer, basis="certificate")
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
    lines = [f"On {file} the solver {said}, and the truth is {verdict.truth or 'not known'}."]
    if verdict.note:
        lines.append(f"Note: {verdict.note}.")
    if verdict.outcome == "wrong":
        side = "within" if verdict.within_tolerance else "beyond"
        tolerance = bench.solver.interface.tolerance
        lines.append(f"The error is {side} the solver's tolerance of {tolerance}.")
    if original:
        lines.append("It was not shrunk, since the failure goes when the file is written anew.")
    if not finished:
        lines.append("Shrinking was cut short. To go on, add --shrink 1 to the command below.")
    lines += ["", *(f"{key}: {value}" for key, value in versions.items()), ""]
    lines += [f"Reproduce, in this folder:\n  {shlex.join(command)}", truth, ""]
    write(folder / "README.txt", "\n".join(lines))
