"""A campaign's results as a table, a CSV file and a page."""

import csv
import io
from collections import Counter
from pathlib import Path

from reductions.campaign.journal import COLUMNS, Record
from reductions.campaign.judging import OUTCOMES
from reductions.campaign.junit import junit_text
from reductions.core.files import write


def counts(records: list[Record]) -> dict[str, int]:
    tally = Counter(record["outcome"] for record in records)
    return {outcome: tally[outcome] for outcome in OUTCOMES}


def checked(records: list[Record]) -> dict[str, int]:
    """How many solutions, optima and proofs were checked, beyond the answers."""
    tally = Counter(record.get("checked") for record in records)
    return {what: tally[what] for what in ("solution", "optimum", "proof")}


def seconds(records: list[Record]) -> float:
    return round(float(sum(record["seconds"] for record in records)), 3)


def table(records: list[Record]) -> list[list[object]]:
    rows: list[list[object]] = [["size", "bits", *OUTCOMES, "within tolerance"]]
    for cell in sorted({(record["size"], record["bits"]) for record in records}):
        mine = [record for record in records if (record["size"], record["bits"]) == cell]
        rows.append([*cell, *counts(mine).values(), sum(bool(r["within_tolerance"]) for r in mine)])
    return rows


def table_text(records: list[Record]) -> str:
    rows = table(records)
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(f"{cell!s:>{w}}" for cell, w in zip(row, widths, strict=True)) for row in rows
    )


def _inert(cell: object) -> object:
    """A solver's output must not become a spreadsheet formula."""
    return (
        f"'{cell}"
        if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
        else cell
    )


def write_summaries(folder: Path, settings: Record, records: list[Record]) -> None:
    from reductions.report.page import campaign_page

    sheet = io.StringIO()
    csv.writer(sheet).writerows(
        [COLUMNS, *([_inert(record.get(key)) for key in COLUMNS] for record in records)]
    )
    write(folder / "results.csv", sheet.getvalue())
    write(folder / "summary.txt", table_text(records) + "\n")
    write(folder / "junit.xml", junit_text(settings, records))
    write(folder / "report.html", campaign_page(settings, table(records), records))
