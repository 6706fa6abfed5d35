"""DRAT proofs as streams: text, binary, and the packed blocks of a certificate.

As in binary DRAT, the literal v has the code 2v, −v has 2v + 1, and 0 ends a clause.
"""

import base64
import re
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from exact import limits
from exact.errors import InputError, quoted

Cells: TypeAlias = NDArray[np.int32]
Indices: TypeAlias = NDArray[np.int64]
Mask: TypeAlias = NDArray[np.bool_]

BLOCK = 2**20  # bytes that are decoded at once
ADD, DELETE = b"ad"
_LONGEST_STEP = 2**26  # bytes
_LAST_END = re.compile(rb"(?s:.*)(?<!\S)0(?=\s)")


class Clauses(NamedTuple):
    cells: Cells
    starts: Indices  # of each clause, and then the length of `cells`

    def picked(self, numbers: Indices) -> "Clauses":
        lengths = self.starts[numbers + 1] - self.starts[numbers]
        starts = np.concatenate([[0], np.cumsum(lengths)])
        shifts = np.repeat(self.starts[numbers] - starts[:-1], lengths)
        return Clauses(self.cells[shifts + np.arange(len(shifts))], starts)

    def sort_keys(self) -> Indices:
        """For each cell, its clause's number above its code."""
        return np.repeat(np.arange(len(self.starts) - 1) << 32, np.diff(self.starts)) | self.cells


class Steps(NamedTuple):
    clauses: Clauses  # none has a literal twice
    deletes: Mask


def clauses_in(cells: Cells) -> Clauses:
    return Clauses(cells, np.concatenate([[0], np.flatnonzero(cells == 0) + 1]))


def _steps(codes: Indices, deletes: Mask) -> Steps:
    limits.at_most(limits.PROOF_VARIABLES, int(codes.max(initial=0)) // 2, "a proof's variable")
    if (codes == 1).any():
        raise InputError("the proof has the literal -0")
    clauses = clauses_in(codes.astype(np.int32))
    keys = clauses.sort_keys()
    if not np.diff(np.sort(keys)).all():
        _, firsts = np.unique(keys, return_index=True)
        clauses = clauses_in(clauses.cells[np.sort(firsts)])
    return Steps(clauses, deletes)


def of_clauses(clauses: list[list[int]]) -> Steps:
    literals = np.fromiter((v for clause in clauses for v in (*clause, 0)), np.int64)
    return _steps(2 * abs(literals) + (literals < 0), np.zeros(len(clauses), bool))


def of_binary(blocks: Iterable[bytes]) -> Iterator[Steps]:
    """A step is `a` or `d`, the codes in groups of 7 bits with the lowest first, and 0."""
    rest = b""
    for block in blocks:
        whole, end, rest = (rest + block).rpartition(b"\0")
        limits.at_most(_LONGEST_STEP, len(rest), "the length of a proof's step")
        if end:
            yield _decoded(np.frombuffer(whole + end, np.uint8))
    if rest.strip():
        raise InputError("the proof ends within a step")


def _decoded(data: NDArray[np.uint8]) -> Steps:
    lasts = np.flatnonzero(data < 128)
    lengths = np.diff(lasts, prepend=-1)
    if lengths.max() > 5:
        raise InputError("a literal of the binary proof is too long")
    numbers = data[lasts].astype(np.int64)
    for back in range(1, lengths.max()):
        longer = np.flatnonzero(lengths > back)
        numbers[longer] = numbers[longer] << 7 | data[lasts[longer] - back] & 127
    heads = np.concatenate([[0], np.flatnonzero(numbers[:-1] == 0) + 1])
    kinds = numbers[heads]
    if numbers[-1] or not ((kinds == ADD) | (kinds == DELETE)).all():
        raise InputError("a step of the binary proof starts with neither a nor d")
    return _steps(np.delete(numbers, heads), kinds == DELETE)


def to_binary(steps: Steps) -> bytes:
    kinds = np.where(steps.deletes, DELETE, ADD)
    numbers = np.insert(steps.clauses.cells, steps.clauses.starts[:-1], kinds)
    width = max(1, -(-int(numbers.max(initial=0)).bit_length() // 7))
    tails = numbers[:, None] >> 7 * np.arange(width, dtype=np.int32)
    wanted = tails > 0
    wanted[:, 0] = True
    return bytes((tails & 127 | (tails > 127) << 7).astype(np.uint8)[wanted])


def of_text(lines: Iterable[bytes]) -> Iterator[Steps]:
    """Each piece is whole lines. A step is literals and 0, after `d` for a deletion."""
    rest = b""
    for piece in lines:
        text = rest + re.sub(rb"(?m)^[ \t]*c.*", b"", piece) + b"\n"
        end = found.end() if (found := _LAST_END.match(text)) else 0
        rest = text[end:].lstrip()
        limits.at_most(_LONGEST_STEP, len(rest), "the length of a proof's step")
        if end:
            yield _parsed(text[:end])
    if rest:
        raise InputError(f"the proof ends within a step, at {quoted(rest.decode('latin-1'))}")


def _parsed(text: bytes) -> Steps:
    mark = 10**17  # stands for d, and is past any variable
    try:
        words = text.replace(b"d", b" %d " % mark).split()
        numbers = np.fromiter(map(int, words), np.int64, len(words)).clip(-mark - 1, mark + 1)
    except (ValueError, OverflowError):
        word = next(w for w in text.split() if not re.fullmatch(rb"d|-?[0-9]{1,18}", w))
        raise InputError(f"{quoted(word.decode('latin-1'))} is not a literal") from None
    heads = np.concatenate([[0], np.flatnonzero(numbers[:-1] == 0) + 1])
    deletes = numbers[heads] == mark
    literals = np.delete(numbers, heads[deletes])
    if (literals == mark).any():
        raise InputError("a d stands within a step of the proof")
    return _steps(2 * abs(literals) + (literals < 0), deletes)


def pack(blocks: Iterable[bytes]) -> tuple[str, ...]:
    pieces = (block[i : i + BLOCK] for block in blocks for i in range(0, len(block), BLOCK))
    return tuple(base64.b64encode(zlib.compress(piece, 4)).decode() for piece in pieces)


def unpack(packed: Iterable[str]) -> Iterator[bytes]:
    for text in packed:
        stream = zlib.decompressobj()
        try:
            block = stream.decompress(base64.b64decode(text, validate=True), BLOCK + 1)
        except (ValueError, zlib.error) as error:
            raise InputError(f"a block cannot be unpacked: {error}") from None
        if not stream.eof or stream.unused_data or len(block) > BLOCK:
            raise InputError(f"a block is not one zlib stream of at most {BLOCK:,} bytes")
        yield block


class Ledger:
    """Numbers the clauses as they are added, and finds the one that a deletion means.

    It knows a clause by a hash. A collision deletes another clause, which proves nothing false.
    """

    def __init__(self) -> None:
        self.count = 0
        self._numbers: dict[int, list[int]] = {}

    def enter(self, steps: Steps) -> Indices:
        """The number of each step's clause; −1 for the deletion of one that is not there."""
        mixed = steps.clauses.cells.astype(np.uint64)
        for factor in (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9):
            mixed *= np.uint64(factor)
            mixed ^= mixed >> np.uint64(31)
        hashes = np.add.reduceat(mixed, steps.clauses.starts[:-1])
        numbers = []
        for key, deletes in zip(hashes.tolist(), steps.deletes.tolist(), strict=True):
            if deletes:
                copies = self._numbers.pop(key, [-1])
                numbers.append(copies.pop())
                if copies:
                    self._numbers[key] = copies
            else:
                self._numbers.setdefault(key, []).append(self.count)
                numbers.append(self.count)
                self.count += 1
        return np.array(numbers, np.int64)
