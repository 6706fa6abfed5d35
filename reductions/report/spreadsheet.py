"""Verdicts as CSV, one row for each."""

import csv
import io
import json
from collections.abc import Sequence

from reductions.core.files import PathLike, write
from reductions.verifier.verdict import Verdict

_COLUMNS = (
    *("file", "id", "verdict", "evidence", "failure", "yes", "no", "excluded"),
    *("explanation", "counterexample", "notes"),
)


def _text(cell: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{cell}"
    return cell


def write_csv(verdicts: Sequence[Verdict], path: PathLike) -> None:
    """One row for each verdict, with its file."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, extrasaction="ignore")
    writer.writeheader()
    for v in verdicts:
        row = {**vars(v), **(v.seen or {}), "evidence": " ".join(v.evidence)}
        row["notes"] = "; ".join(v.remarks())
        row["counterexample"] = json.dumps(v.counterexample) if v.counterexample else ""
        writer.writerow({key: _text(cell) for key, cell in row.items()})
    write(path, text.getvalue())
