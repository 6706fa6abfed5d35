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
from reductions.campaign.cases import EDITION
from reductions.campaign.judging import OUTCOMES, Judgement
from reductions.core import documents
from reductions.core.files import write

Record = dict[str, Any]
COLUMNS = ["index", "size", "bits", "change", *(each.name for each in fields(Judgement)), "family"]
_OPTIONAL = ("cause", "checked", "basis", "family")  # the first release wrote none of these
_HEADER = "campaign.json"
_OWN_FILES = ("results.jsonl", "results.csv", "summary.txt", "report.html", "junit.xml", "bugs")


def folder_name(settings: Record) -> str:
    return hashlib.sha256(json.dumps(settings).encode()).hexdigest()[:8]


def default_folder(settings: Record) -> Path:
    """An unfinished campaign with these settings, or a new one: a solver may have been fixed."""
    folders = (Path("campaigns") / f"{folder_name(settings)}-{n}" for n in count(1))
    return next(folder for folder in folders if not (folder / "report.html").exists())


def holds_a_campaign(folder: Path) -> bool:
    return (folder / _HEADER).exists()


def _stored_settings(folder: Path) -> Record:
    stored: Record = documents.read(folder / _HEADER)
    with at(folder / _HEADER):
        documents.check_version(stored, "campaign")
    return stored


def stored_edition(folder: Path) -> int | None:
    """Of the cases of the campaign in this folder, if there is one."""
    if not holds_a_campaign(folder):
        return None
    return EDITION if "edition" in _stored_settings(folder) else 1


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
                keys = (key for key in COLUMNS if key in record or key not in _OPTIONAL)
                self.records[record["index"]] = {key: record[key] for key in keys}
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
        stored = _stored_settings(folder)
        for key, value in documents.parse(json.dumps(settings)).items():
            if stored.get(key) != value and key in ("program", "generator"):
                raise InputError(
                    f"{folder}: the {key} has changed since this campaign began; "
                    "choose another --out"
                )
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
