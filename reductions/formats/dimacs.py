"""DIMACS CNF, and DIMACS or PACE graphs, as they are really published."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from exact import limits
from exact.errors import InputError, at, quoted
from reductions.shapes.graphs import build

if TYPE_CHECKING:
    from reductions.shapes.graphs import Graph

Line = tuple[int, list[str]]


def kind_of(text: str) -> str | None:
    """The word after `p`, if there is a header."""
    header = re.search(r"^[ \t]*p[ \t]+([a-z]+)[ \t]+\d", text, re.MULTILINE | re.IGNORECASE)
    return header[1].lower() if header else None


def _integers(words: list[str], line: int) -> list[int]:
    for word in words:
        if not re.fullmatch(r"[+-]?[0-9]{1,30}", word):
            raise InputError(f"line {line}: {quoted(word)} is not a whole number")
    return list(map(int, words))


def _body(text: str, what: str) -> tuple[int, int, Iterator[Line]]:
    """The header's two counts, and the lines after it that are not comments."""
    split = ((line, content.lower().split()) for line, content in enumerate(text.splitlines(), 1))
    lines = ((line, words) for line, words in split if words and words[0][0] not in "c#")
    line, words = next(lines, (1, []))
    if len(words) != 4 or words[0] != "p" or min(counts := _integers(words[2:], line)) < 0:
        example = "p cnf 3 2" if what == "variables" else "p edge 3 2"
        raise InputError(f"line {line}: expected a header such as `{example}`")
    with at(f"line {line}"):
        limits.at_most(limits.VARIABLES, counts[0], f"the number of {what}")
        limits.at_most(limits.CLAUSES, counts[1], "the number of clauses or edges")
    return counts[0], counts[1], lines


def parse_cnf(text: str) -> tuple[int, list[list[int]]]:
    """A clause may span lines. SATLIB's `%` ends the file."""
    variables, declared, lines = _body(text, "variables")
    clauses: list[list[int]] = [[]]
    for line, words in lines:
        if words == ["%"]:
            break
        for v in _integers(words, line):
            if abs(v) > variables:
                raise InputError(f"line {line}: {v} is past the header's {variables} variables")
            clauses.append([]) if v == 0 else clauses[-1].append(v)
    if not clauses[-1]:
        clauses.pop()
    if len(clauses) != declared:
        raise InputError(f"the header says {declared} clauses, but the file has {len(clauses)}")
    return variables, clauses


def parse_graph(text: str) -> Graph:
    """Nodes are 1 … n. An edge may be listed in both directions, and counted once or twice."""
    n, declared, lines = _body(text, "nodes")
    edges = []
    for line, words in lines:
        if len(ends := words[1:] if words[0] == "e" else words) != 2:
            raise InputError(f"line {line}: expected an edge such as `e 1 2`, without a weight")
        u, v = _integers(ends, line)
        if u == v or not (1 <= u <= n and 1 <= v <= n):
            raise InputError(f"line {line}: an edge must join two different nodes from 1 to {n}")
        edges.append((u, v))
    graph = build(range(1, n + 1), edges)
    if declared not in (len(edges), graph.number_of_edges()):
        raise InputError(f"the header says {declared} edges, but the file has {len(edges)}")
    return graph
