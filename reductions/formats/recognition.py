"""Which format a text file has: by its ending, else by its header, else by its counts."""

import re
from collections.abc import Callable
from pathlib import Path

from exact.errors import InputError
from reductions.core.files import PathLike
from reductions.formats import benchmark_sets, dimacs
from reductions.formats.lines import WHOLE, lines_of

_ENDINGS = {
    **{f".{name}": name for name in ("cnf", "wcnf", "opb", "lp", "mps", "hcp", "rudy", "edges")},
    **{".g6": "graph6", ".graph6": "graph6", ".edgelist": "edges"},
    **{".scp": "set cover", ".kp": "knapsack"},
}
_HEADERS = {
    "opb": r"\A\s*\*\s*#variable=",
    "lp": r"(?i)\A(\s*\\.*\n)*\s*(minimi[sz]e|maximi[sz]e)\s",
    "mps": r"^ROWS\s*\n\s*[NLGE]\s",
    "hcp": r"^\s*(EDGE_DATA_SECTION|NODE_COORD_SECTION|EDGE_WEIGHT_SECTION)",
    "graph6": r"\A>>graph6<<",
    "wcnf": r"\A(c.*\n|\n|[-0-9 ]+ 0\n)*h( +-?[0-9]+)+ *$",
}
_HEAD = 4000  # characters


def ending_of(path: PathLike) -> str:
    """That of the unpacked file."""
    return Path(re.sub(r"\.(gz|xz)$", "", Path(path).name.lower())).suffix


def stated_format(text: str, ending: str) -> str | None:
    """The format that the file's header or its ending names."""
    if (word := dimacs.kind_of(text)) and ending not in (".lp", ".mps"):
        return word if word in ("cnf", "wcnf") else "dimacs graph"
    if ending in _ENDINGS:
        return _ENDINGS[ending]
    if benchmark_sets.PISINGER_HEADER.search(text[:_HEAD]):
        return "knapsack"
    for name, pattern in _HEADERS.items():
        if re.search(pattern, text[:_HEAD], re.MULTILINE):
            return name
    return None


def _parses(parse: Callable[[str], object], text: str) -> bool:
    try:
        parse(text)
    except InputError:
        return False
    return True


def _has_counts(text: str, width: int) -> bool:
    """Whether a first line `n m` stands above m lines of this many words."""
    rows = [words for _, words in lines_of(text, "#%")]
    if not rows or len(rows[0]) != 2 or not rows[0][0].isdigit():
        return False
    return rows[0][1] == str(len(rows) - 1) and all(len(row) == width for row in rows[1:])


def formats_that_fit(text: str) -> list[str]:
    """These three are bare numbers, but each starts with counts that the rest must match."""
    fits = {
        "rudy": _has_counts(text, 3),
        "knapsack": _parses(benchmark_sets.parse_knapsack, text),
        "set cover": _parses(benchmark_sets.parse_set_cover, text),
    }
    return [name for name, fit in fits.items() if fit]


def graph_format(text: str) -> str:
    """For a graph whose file names no format."""
    if _has_counts(text, 3):
        return "rudy"
    if _has_counts(text, 2):
        raise InputError(
            "the first line could be the counts or an edge; put `p edge` in front of counts, "
            "or end the name of a bare edge list with .edges"
        )
    _, words = next(lines_of(text, "#%"), (1, [""]))
    return "edges" if all(map(WHOLE.fullmatch, words[:2])) else "dimacs graph"
