"""The layouts of published collections: OR-Library's set covers, knapsacks, and lists in rows."""

import csv
import re
from itertools import islice

from exact import limits
from exact.errors import InputError, at
from exact.numbers.notation import integer
from reductions.formats.lines import integers, lines_of, same_count
from reductions.formats.number_list import parse_numbers
from reductions.shapes.shape import Fields

# Pisinger's own files: a name, n, c, the optimum z and a time, then `i,value,weight,taken`.
PISINGER_HEADER = re.compile(r"^n +(\d+)\s+c +(\d+)\s+z +\d+\s+time .*", re.MULTILINE)


def parse_set_cover(text: str) -> tuple[list[int], list[list[int]]]:
    """Each set's cost, and for each element the sets that hold it, counted from 1.

    The file has the two counts, the costs, and then each list after its length.
    """
    numbers = (x for line, words in lines_of(text, "#") for x in integers(words, line))

    def take(count: int, what: str) -> list[int]:
        limits.at_most(limits.VARIABLES, count, f"the length of {what}")
        taken = list(islice(numbers, count))
        if len(taken) < count or min(taken, default=0) < 0:
            raise InputError(f"expected {what}: {count} numbers, none negative")
        return taken

    elements, sets = take(2, "the counts of rows and columns")
    costs, holders = take(sets, "the costs"), []
    for i in range(1, elements + 1):
        (length,) = take(1, f"the length of row {i}")
        holders.append(take(length, f"row {i}"))
        if not all(1 <= j <= sets for j in holders[-1]):
            raise InputError(f"row {i} names a column that is not from 1 to {sets}")
    if next(numbers, None) is not None:
        raise InputError(f"the header says {elements} rows, but more numbers follow")
    return costs, holders


def parse_knapsack(text: str) -> Fields:
    """n and the capacity, each item's value and weight, and perhaps a line with a solution."""
    if headers := list(PISINGER_HEADER.finditer(text)):
        if len(headers) > 1:
            raise InputError(f"the file holds {len(headers)} knapsacks; keep one")
        n, capacity = map(integer, headers[0].groups())
        body = "\n" * text.count("\n", 0, headers[0].end()) + text[headers[0].end() :]
        lines = [(line, words[1:-1]) for line, words in lines_of(body.replace(",", " "), "-")]
    else:
        (line, words), *lines = list(lines_of(text, "#")) or [(1, [])]
        if len(words) != 2:
            raise InputError(f"line {line}: expected the number of items and the capacity")
        n, capacity = integers(words, line)
        if len(lines) == n + 1 > 0 and len(lines[n][1]) == n and set(lines[n][1]) <= {"0", "1"}:
            lines.pop()
    values, weights = [], []
    for line, words in lines:
        if len(words) != 2:
            raise InputError(f"line {line}: expected an item's value and weight")
        value, weight = integers(words, line)
        values.append(value)
        weights.append(weight)
    same_count(n, len(values), "items")
    return {"weights": weights, "values": values, "capacity": capacity}


def list_columns(text: str) -> list[str]:
    """The names of the columns, if this is a TSV file with a list of `numbers` in each row."""
    names = [name.strip().lower() for name in text.lstrip().partition("\n")[0].split("\t")]
    return names if len(names) > 1 and "numbers" in names else []


def parse_list_row(text: str, row: int | None) -> Fields:
    """The `numbers`, and the `target` if there is one, in this row below the header."""
    names = list_columns(text)
    try:
        _, *rows = csv.reader(filter(str.strip, text.split("\n")), delimiter="\t")
    except csv.Error as error:
        raise InputError(str(error)) from None
    if row is None or not 1 <= row <= len(rows):
        raise InputError(f"each row is an instance; give --row, from 1 to {len(rows)}")
    with at(f"row {row}"):
        same_count(len(names), len(rows[row - 1]), "columns")
        cells = dict(zip(names, rows[row - 1], strict=True))
        target = {"target": integer(cells["target"])} if "target" in cells else {}
        return {"numbers": parse_numbers(cells["numbers"]), **target}
