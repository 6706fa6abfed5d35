"""Text in, and text out all at once or not at all."""

import gzip
import io
import lzma
import os
import zlib
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import TypeAlias
from uuid import uuid4

from exact import limits
from exact.errors import InputError, at

PathLike: TypeAlias = str | os.PathLike[str]
_BLOCK = 2**20


def read_blocks(path: PathLike, limit: int = limits.FILE_BYTES) -> Iterator[bytes]:
    """The content, unpacked if it is gzip or xz. The limit holds after unpacking too."""
    try:
        limits.at_most(limit, os.stat(path).st_size, "the size in bytes")
        with open(path, "rb") as file:
            read, size = file.read, 0  # a pipe has no size to ask for
            if file.peek().startswith(b"\x1f\x8b"):
                read = gzip.open(file).read  # noqa: SIM115 (it holds only `file` open)
            elif file.peek().startswith(b"\xfd7zXZ\0"):
                read = lzma.open(file).read  # noqa: SIM115
            while block := read(_BLOCK):
                size += len(block)
                limits.at_most(limit, size, "the size in bytes, as far as it was read,")
                yield block
    except (EOFError, gzip.BadGzipFile, zlib.error, lzma.LZMAError) as error:
        raise InputError(f"cannot unpack: {error}") from None
    except OSError as error:
        raise InputError(f"cannot read: {error.strerror}") from None


def as_text(data: bytes) -> str:
    """With \\n for any line ending."""
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
    except UnicodeDecodeError:
        raise InputError("this is not UTF-8 text; save it as UTF-8") from None


def read_text(path: PathLike) -> str:
    with at(path):
        return as_text(b"".join(read_blocks(path)))


def write(path: PathLike, content: str | bytes) -> None:
    """A kill or a full disk leaves the old file as it was."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{uuid4().hex}.tmp")
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device stays one
            Path(path).write_bytes(data)
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with open(draft, "xb") as file:
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot write: {error.strerror}") from None


def set_aside(path: PathLike) -> str | None:
    """Rename an output of an earlier run, so that it is neither lost nor taken for this run's."""
    if not os.path.isfile(path):
        return None
    names = (f"{os.fspath(path)}.old{i or ''}" for i in count())
    free = next(name for name in names if not os.path.lexists(name))
    os.rename(path, free)
    return free


def check_outputs(*paths: PathLike | None) -> None:
    for path in paths:
        check_output(path)
    given = [os.path.realpath(path) for path in paths if path is not None]
    if len(set(given)) < len(given):
        raise InputError("two outputs have the same name")


def check_output(path: PathLike | None, *inputs: PathLike) -> None:
    """Refuse a path that is an input, or that cannot be written, before the long work starts."""
    if path is None:
        return
    target = Path(path).absolute()
    nearest = next(place for place in (target, *target.parents) if place.exists())
    if nearest.is_dir() == (nearest == target) or not os.access(nearest, os.W_OK):
        raise InputError(f"{path}: cannot write a file here")
    if nearest == target and any(os.path.exists(each) and target.samefile(each) for each in inputs):
        raise InputError(f"{path}: this is an input; choose another file to write")
