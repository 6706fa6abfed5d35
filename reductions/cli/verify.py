"""verify."""

import json
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from exact.errors import InputError
from reductions.cli import common
from reductions.cli.common import BAD_INPUT, DONE, FINDING, UNDECIDED, option

if TYPE_CHECKING:
    from reductions.verifier.verdict import Verdict


def _details(v: "Verdict") -> list[str]:
    lines = [f"{each['level']}: {each['text']}" for each in v.details]
    lines += [f"not established: {step['statement']}" for step in v.proof if not step["checked"]]
    lines += [f"repair: {v.repair}"] if v.repair else []
    lines += [f"hardness: {v.hardness}"] if v.hardness else []
    lines += [
        f"without «{each['condition']}»: {each['failure'] or 'no failure found'}"
        for each in v.conditions
    ]
    if v.verdict == "error":
        lines.append(f"error: {v.explanation}")
    if v.failure and v.seen is not None:
        shown = {key: value for key, value in v.counterexample.items() if key != "format"}
        lines.append(f"source: {json.dumps(shown)}")
    lines += [f"saved: {v.saved}", f"replay: {v.command}"] if v.saved else []
    return lines + [f"note: {note}" for note in v.remarks()]


@click.command()
@click.argument("targets", nargs=-1)
@option("--deep", is_flag=True, help="Larger bounds and more samples.")
@option("--report", metavar="FILE", help="Also write one .html page, or a .tex appendix.")
@option("--csv", metavar="FILE", help="Also write one row for each result.")
@option("--certificate", metavar="OUT", help="Write the proof of one gadget or local reduction.")
@option("--time", type=float, metavar="SECONDS", help="Then keep searching for this long.")
@option(
    "--out",
    default="counterexamples",
    metavar="DIR",
    help="Where to save counterexamples. [default: counterexamples]",
)
@option("--replay", metavar="FILE", help="Try one saved instance only.")
@common.seeded
@common.parallel
@common.as_json
def verify(
    targets: tuple[str, ...],
    report: str | None,
    csv: str | None,
    certificate: str | None,
    as_json: bool,
    **options: Any,
) -> int:
    """Check claims and reductions.

    A target is a claim's id or its prefix, a built-in reduction, a .py file, which is run, or a
    folder of those. With none, everything built in is checked.

    \b
    Examples:
      reductions verify thm15
      reductions verify mine.py --report mine.html
      reductions verify submissions/ --csv marks.csv
    """
    from reductions.core import files
    from reductions.verification import running

    inputs = [*running.input_files(targets), *filter(None, [options["replay"]])]
    for output in (report, csv, certificate):
        files.check_output(output, *inputs)
    if csv is not None and Path(csv).suffix.lower() != ".csv":
        raise InputError(f"{csv}: the table's name must end in .csv")
    if report is not None:
        from reductions.report import page

        page.check_report_name(report)
    verdicts = running.verify(*targets, **options)
    if report is not None:
        page.write_report(verdicts, report)
    if csv is not None:
        from reductions.report.spreadsheet import write_csv

        write_csv(verdicts, csv)
    if certificate is not None:
        _write_certificate(verdicts, certificate)
    if as_json:
        common.report({"results": [v.to_json() for v in verdicts]}, as_json)
    else:
        _print(verdicts)
    found = {v.verdict for v in verdicts}
    if any(v.surprising for v in verdicts):
        return FINDING
    return BAD_INPUT if "error" in found else UNDECIDED if "unknown" in found else DONE


def _write_certificate(verdicts: list["Verdict"], path: str) -> None:
    from reductions.core import documents, files

    if len(verdicts) != 1:
        raise InputError(
            "--certificate goes with one gadget or reduction; name it as FILE.py::NAME"
        )
    (verdict,) = verdicts
    if verdict.certificate and "format" in verdict.certificate:
        files.write(path, documents.text_of(verdict.certificate))
    else:
        older = files.set_aside(path)
        verdict.notes.append(
            "no certificate was written" + (f"; the older one is now {older}" if older else "")
        )


def _print(verdicts: list["Verdict"]) -> None:
    several_files = len({v.file for v in verdicts}) > 1
    names = [f"{v.file}::{v.id}" if several_files and v.file else v.id for v in verdicts]
    width = max(map(len, names))
    for name, v in zip(names, verdicts, strict=True):
        counts = f"  ({v.seen['yes']:,} YES, {v.seen['no']:,} NO)" if v.seen else ""
        common.say(f"{name:{width}}  {v.verdict:7}  {', '.join(v.evidence)}{counts}")
        for line in _details(v) if len(verdicts) <= 3 or v.verdict != v.expected else ():
            common.say(f"    {line}")
    tally = Counter(v.verdict for v in verdicts)
    counted = ", ".join(
        f"{verdict}: {tally[verdict]}" for verdict in ("holds", "refuted", "unknown")
    )
    if tally["error"]:
        counted += f", error: {tally['error']}"
    if tally["refuted"] and not any(v.surprising for v in verdicts):
        counted += " (the refutations are the expected ones)"
    common.say(f"\n{counted}")
