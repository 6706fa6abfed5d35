"""A campaign's folder: its settings, and one line for each finished run."""

import fcntl
import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

from exact.errors import InputError, at
from reductions.campaign.judging import OUTCOMES, Judgement
from reductions.core import documents
from reductions.core.files import write

Record = dict[str, Any]
COLUMNS = ["index", "size", "bits", "change", *(each.name for each in fields(Judgement))]
_HEADER = "campaign.json"
_OWN_FILES = ("results.jsonl", "results.csv", "summary.txt", "report.html", "bugs")


def default_folder(settings: Record) -> Path:
    """An unfinished campaign with these settings, or a new one: a solver may have been fixed."""
    stem = hashlib.sha256(json.dumps(settings).encode()).hexdigest()[:8]
    folders = (Path("campaigns") / f"{stem}-{n}" for n in count(1))
    return next(folder for folder in folders if not (folder / "report.html").exists())


def holds_a_campaign(folder: Path) -> bool:
    return (folder / _HEADER).exists()


class Journal:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        file.seek(0)
        # A kill may have torn the last line. That run counts as not done.
        whole = file.read().rpartition(b"\n")
        self.records: dict[int, Record] = {}
        for number, line in enumerate(whole[0].splitlines(), 1):
            try:
                record = json.loads(line)
                OUTCOMES.index(record["outcome"])
                self.records[record["index"]] = {key: record[key] for key in COLUMNS}
            except (ValueError, KeyError, TypeError):
                raise InputError(
                    f"{file.name}: line {number} is damaged; remove it to run it again"
                ) from None
        file.truncate(len(whole[0] + whole[1]))

    def append(self, record: Record) -> None:
        self._file.write(json.dumps(record).encode() + b"\n")
        os.fsync(self._file.fileno())
        self.records[record["index"]] = record


@contextmanager
def open_journal(folder: Path, settings: Record) -> Iterator[Journal]:
    header = folder / _HEADER
    if holds_a_campaign(folder):
        stored = documents.read(header)
        with at(header):
            documents.check_version(stored, "campaign")
        for key, value in documents.parse(json.dumps(settings)).items():
            if stored.get(key) != value:
                raise InputError(
                    f"{folder}: it holds a campaign with another {key} ({stored.get(key)}); "
                    "choose another --out"
                )
    elif any((folder / name).exists() for name in _OWN_FILES):
        raise InputError(
            f"{folder}: it has files that a campaign would overwrite; choose another --out"
        )
    else:
        write(header, documents.text_of({"format": documents.FORMAT, **settings}))
    with open(folder / "results.jsonl", "a+b", buffering=0) as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"{folder}: another campaign is running here") from None
        yield Journal(file)
