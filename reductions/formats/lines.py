"""What the readers of text formats share: numbered lines of words, and the numbers in them."""

import re
from collections.abc import Iterator
from typing import TypeAlias

from exact.errors import InputError, at, quoted
from exact.model.terms import Number
from exact.numbers.notation import integer
from reductions.shapes.numbers import read_number

Line: TypeAlias = tuple[int, list[str]]
UNSIGNED = r"(?:[0-9]++(?:\.[0-9]*+)?|\.[0-9]++)(?:[eE][+-]?[0-9]+)?"
WHOLE = re.compile(r"[+-]?[0-9]+")
_DECIMAL = re.compile(rf"[+-]?{UNSIGNED}")


def lines_of(text: str, comments: str = "") -> Iterator[Line]:
    """Leaves out blank lines, and those that start with one of the characters `comments`."""
    for line, content in enumerate(text.split("\n"), 1):
        if (words := content.split()) and words[0][0] not in comments:
            yield line, words


def integers(words: list[str], line: int) -> list[int]:
    for word in words:
        if not WHOLE.fullmatch(word):
            raise InputError(f"line {line}: {quoted(word)} is not a whole number")
    if max(map(len, words), default=0) < 600:  # Python's int refuses thousands of digits
        return list(map(int, words))
    with at(f"line {line}"):
        return list(map(integer, words))


def decimal(word: str) -> Number:
    """Exactly as it is written."""
    if not _DECIMAL.fullmatch(word):
        raise InputError(f"{quoted(word)} is not a number such as 3, -0.25 or 1e6")
    return int(word) if word.isdigit() and len(word) < 600 else read_number(word)


def same_count(declared: int, found: int, what: str) -> None:
    if declared != found:
        raise InputError(f"the header says {quoted(declared)} {what}, but the file has {found}")
