"""Plain lists of whole numbers."""

import re

from exact.errors import InputError, at, quoted
from exact.numbers.notation import integer

_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:([,.])\d{3})(?:\1\d{3})*")


def parse_numbers(text: str) -> list[int]:
    """Numbers apart by spaces, commas, semicolons or lines, perhaps in brackets.

    `#` starts a comment, and lines without a digit may stand above the first number.
    """
    chunks: list[tuple[int, str]] = []
    semicolons = False
    for line, content in enumerate(text.splitlines(), 1):
        content = content.partition("#")[0]
        if chunks or re.search(r"\d", content):
            semicolons |= ";" in content
            words = re.sub(r"""[][(){};"']""", " ", content).split()
            chunks += [(line, word) for word in (word.strip(",") for word in words) if word]
    if not chunks:
        raise InputError("there are no numbers")
    # Beside another separator, a lone comma between digits may be a decimal comma.
    commas_separate = not semicolons and (
        len(chunks) == 1 or any(chunk.count(",") > 1 for _, chunk in chunks)
    )
    numbers = []
    for line, chunk in chunks:
        with at(f"line {line}"):
            grouped = _THOUSANDS.fullmatch(chunk) and (len(chunks) > 1 or "." in chunk)
            if grouped or re.search(r",0\d", chunk) or ("," in chunk and not commas_separate):
                raise InputError(
                    f"{quoted(chunk)} is ambiguous: write numbers with no thousands separator or "
                    "decimal comma, and put a space after each comma between numbers"
                )
            numbers += [integer(word, least=0) for word in chunk.split(",")]
    return numbers
