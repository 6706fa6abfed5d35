"""Plain lists of whole numbers."""

import re

from exact.errors import InputError, at, quoted
from exact.numbers.notation import datum, integer

_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:([,.])\d{3})(?:\1\d{3})*")
# No list is separated by an apostrophe or a typographic space, and 1 000 is not 1 and 0.
_MARKED_THOUSANDS = re.compile(r"\d+(?:['’\u00a0\u2009\u202f]\d+)+|\b[1-9]\d{0,2} 0\d\d\b")
_SPACED_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?: \d{3}){1,4}")


def _refuse_grouped_digits(lines: dict[int, str]) -> None:
    """12 500 is two numbers, unless something else parts the entries and no space clearly does."""
    entries: list[tuple[int, str]] = []
    for line, content in lines.items():
        if marked := _MARKED_THOUSANDS.search(content):
            raise InputError(
                f"line {line}: {quoted(marked[0])} has a thousands separator; leave it out"
            )
        parts = map(str.strip, re.split(r"""[][(){};,\t"']""", content))
        entries += [(line, part) for part in parts if part]
    spaced = [(line, entry) for line, entry in entries if " " in entry]
    if len(entries) > 1 and spaced and all(_SPACED_THOUSANDS.fullmatch(e) for _, e in spaced):
        line, entry = spaced[0]
        raise InputError(
            f"line {line}: {quoted(entry)} is ambiguous: write numbers with no thousands "
            "separator, and put a comma and a space between numbers"
        )


def parse_numbers(text: str) -> list[int]:
    """Numbers apart by spaces, commas, semicolons or lines, perhaps in brackets.

    `#` starts a comment, and lines without a digit may stand above the first number.
    """
    lines: dict[int, str] = {}
    for line, content in enumerate(text.splitlines(), 1):
        content = content.partition("#")[0]
        if lines or re.search(r"\d", content):
            lines[line] = content
    if not lines:
        raise InputError("there are no numbers")
    _refuse_grouped_digits(lines)
    chunks: list[tuple[int, str]] = []
    for line, content in lines.items():
        words = re.sub(r"""[][(){};"']""", " ", content).split()
        chunks += [(line, word) for word in (word.strip(",") for word in words) if word]
    semicolons = any(";" in content for content in lines.values())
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
            numbers += [integer(datum(word), least=0) for word in chunk.split(",")]
    return numbers
