"""Rebuild a corpus from its manifest, byte for byte."""

from pathlib import Path
from typing import Any

from exact.errors import InputError, at, quoted
from reductions.core import documents
from reductions.core.files import PathLike, check_output, write
from reductions.formats import instances
from reductions.generation.generate import regenerate
from reductions.shapes.validation import listed, record
from reductions.workers.pool import parallel_map


def _text(entry: dict[str, Any]) -> str:
    with at(entry["file"]):
        options = entry.get("options", {})
        if not isinstance(options, dict) or "family" in options:
            raise InputError("options must be an object of the family's options")
        return documents.text_of(instances.to_json(regenerate(entry["family"], options)))


def _inside(folder: Path, name: Any) -> Path:
    if not isinstance(name, str) or not name.endswith(".json") or "\0" in name:
        raise InputError(f"the file {quoted(name)} must end in .json")
    if not (folder / name).resolve().is_relative_to(folder.resolve()):
        raise InputError(f"the file {quoted(name)} is outside the manifest's folder")
    return folder / name


def rebuild(
    manifest: PathLike, *, check: bool = False, jobs: int | None = 1, scheduler: str | None = None
) -> dict[str, str]:
    """Each listed file's state before the call: same, changed or missing. `check` writes
    nothing."""
    data = documents.read(manifest)
    with at(manifest):
        documents.check_version(data, "manifest")
        given = listed(record(data, ["format", "instances"])["instances"], "instances")
        entries = [record(e, ["file", "family"], ["options", "answer", "note"]) for e in given]
        paths = [_inside(Path(manifest).parent, entry["file"]) for entry in entries]
        if len({path.resolve() for path in paths}) < len(paths):
            raise InputError("a file is listed twice")
        for path in paths:
            check_output(path, manifest)
        texts = dict(parallel_map(_text, entries, jobs, scheduler))
    states = {}
    for i, (entry, path) in enumerate(zip(entries, paths, strict=True)):
        same = path.is_file() and path.read_bytes() == texts[i].encode()
        states[entry["file"]] = "same" if same else "changed" if path.exists() else "missing"
        if not same and not check:
            write(path, texts[i])
    return states
