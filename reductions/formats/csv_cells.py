"""CSV and TSV files as rows of text: separators, titles, headers and decimal commas."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

from exact import limits
from exact.errors import InputError, quoted
from exact.numbers.notation import number

_COMMA = re.compile(r"\s*[+-]?\d*,\d+(?:[eE][+-]?\d+)?\s*")
_GROUPED = re.compile(r"\s*[+-]?[1-9]\d{0,2}[,.]\d{3}\s*")
_BITS = {"true": "1", "false": "0"}
_NO_NAMES = ("nan", "inf", "na", *_BITS)


def _is_word(cell: str) -> bool:
    """Whether a cell could only be a name: not a number, nor a missing one."""
    try:
        number(cell.replace(",", "."))
    except InputError:
        plain = cell.strip().casefold().lstrip("+-")
        return bool(re.search(r"[^\d\s.,e+-]|^e$", plain)) and plain not in _NO_NAMES
    return False


def _delimiter(text: str) -> str:
    """The one that splits the most lines alike. A comma loses ties: it may be a decimal comma."""
    lines = [line for line in islice(io.StringIO(text), 50) if line.strip()]

    def agreement(delimiter: str) -> int:
        widths = Counter(len(row) for row in csv.reader(lines, delimiter=delimiter) if len(row) > 1)
        return max(widths.values(), default=0)

    return max("\t;,|", key=agreement)


@dataclass
class Sheet:
    names: list[str] | None
    rows: list[list[str]]
    lines: list[int]  # where each row is in the file
    notes: list[str]

    def column_name(self, j: int) -> str:
        return f"column {j + 1}" + (f" ({quoted(self.names[j])})" if self.names else "")

    def place(self, i: int, j: int) -> str:
        return f"row {self.lines[i]}, {self.column_name(j)}"

    def column(self, key: str | int) -> int:
        """By name, in any case, or by number from 1."""
        wanted, names = str(key).strip(), self.names or []
        matches = [j for j, name in enumerate(names) if name == wanted]
        matches = matches or [j for j, n in enumerate(names) if n.casefold() == wanted.casefold()]
        if len(matches) > 1:
            raise InputError(f"{len(matches)} columns are named {quoted(wanted)}; give its number")
        if matches:
            return matches[0]
        if re.fullmatch("[0-9]{1,9}", wanted) and 1 <= int(wanted) <= len(self.rows[0]):
            return int(wanted) - 1
        known = f"the columns are {quoted(', '.join(names))}" if names else "there is no header"
        raise InputError(f"no column {quoted(key)}: {known}, or use 1 to {len(self.rows[0])}")

    def numbers(self, columns: list[int]) -> list[list[str]]:
        """These columns, with decimal commas made points once the file shows what they are."""
        cells = [[row[j] for j in columns] for row in self.rows]
        for j, first in enumerate(cells[0]):
            for row in cells if first.strip().casefold() in _BITS else ():
                row[j] = _BITS.get(row[j].strip().casefold(), row[j])
        if not any("," in "".join(row) for row in cells):
            return cells
        every = [(i, j, cell) for i, row in enumerate(cells) for j, cell in enumerate(row)]
        commas = [each for each in every if _COMMA.fullmatch(each[2])]
        points = [each for each in every if "." in each[2]]
        if commas and (points or all(_GROUPED.fullmatch(cell) for *_, cell in commas)):
            i, j, cell = min(commas, points or commas, key=len)[0]
            raise InputError(
                f"{self.place(i, columns[j])}: {quoted(cell)} is ambiguous; write numbers with a "
                "decimal point and no thousands separator"
            )
        for i, j, cell in commas:
            cells[i][j] = cell.replace(",", ".")
        return cells


def parse_sheet(text: str, label: str | int, header: bool | None) -> Sheet:
    csv.field_size_limit(2 * limits.DIGITS)
    try:
        hint = re.match(r"sep=(.)\n", text)  # Excel's own note of the separator
        reader = csv.reader(io.StringIO(text), delimiter=hint[1] if hint else _delimiter(text))
        found = [(reader.line_num, row) for row in reader if any(map(str.strip, row))]
    except csv.Error as error:
        raise InputError(f"not a table: {error}") from None
    notes, start = [], 0
    while start < len(found) - 1 and _is_title(found[start][1]):
        notes.append(f"row {found[start][0]} was taken as a title")
        start += 1
    lines, rows = [line for line, _ in found[start:]], [row for _, row in found[start:]]
    while rows and not any(row[-1].strip() for row in rows):  # a separator at each row's end
        rows = [row[:-1] for row in rows]
    for line, row in zip(lines, rows, strict=True):
        if len(row) != len(rows[0]):
            raise InputError(
                f"row {line}, column {min(len(row), len(rows[0])) + 1}: the row has {len(row)} "
                f"cells, but row {lines[0]} has {len(rows[0])}"
            )
    names = None
    if rows and (_is_header(rows[0], label) if header is None else header):
        names, lines, rows = [name.strip() for name in rows[0]], lines[1:], rows[1:]
    if not rows:
        raise InputError("the table has no rows of data")
    return Sheet(names, rows, lines, notes)


def _is_title(row: list[str]) -> bool:
    return _is_word(row[0]) and not any(map(str.strip, row[1:]))


def _is_header(row: list[str], label: str | int) -> bool:
    """A row with one stray word is data with a bad cell, which must not vanish as a header."""
    numbered = row[not row[0] :]  # pandas leaves the name of its index empty
    if numbered == list(map(str, range(len(numbered)))):
        raise InputError(
            f"the first row, {quoted(','.join(row))}, could be data or the columns' numbers; "
            "give --header or --no-header"
        )
    if not str(label).isdigit():
        return str(label).strip().casefold() in [cell.strip().casefold() for cell in row] or all(
            map(_is_word, row)
        )
    return all(_is_word(cell) for cell in row if cell.strip()) and all(map(str.strip, row[1:]))
