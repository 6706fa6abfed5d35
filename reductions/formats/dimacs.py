"""DIMACS CNF and WCNF, and DIMACS or PACE graphs, as they are really published."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from exact import limits
from exact.errors import InputError, at, quoted
from reductions.formats.lines import Line, integers, lines_of, same_count
from reductions.shapes.graphs import build

if TYPE_CHECKING:
    from reductions.shapes.graphs import Graph
    from reductions.shapes.shape import Fields


def kind_of(text: str) -> str | None:
    """The word after `p`, if there is a header."""
    header = re.search(r"^[ \t]*p[ \t]+([a-z]+)[ \t]+\d", text, re.MULTILINE | re.IGNORECASE)
    return header[1].lower() if header else None


def _counts(header: Line, what: str) -> tuple[int, int]:
    line, words = header
    if len(words) != 4 or words[0] != "p" or min(counts := integers(words[2:], line)) < 0:
        example = "p cnf 3 2" if what == "variables" else "p edge 3 2"
        raise InputError(f"line {line}: expected a header such as `{example}`")
    with at(f"line {line}"):
        limits.at_most(limits.VARIABLES, counts[0], f"the number of {what}")
        limits.at_most(limits.CLAUSES, counts[1], "the number of clauses or edges")
    return counts[0], counts[1]


def _body(text: str, what: str) -> tuple[int, int, Iterator[Line]]:
    """The header's two counts, and the lines after it that are not comments."""
    lines = lines_of(text.lower(), "c#")
    return *_counts(next(lines, (1, [])), what), lines


def _literals(words: list[str], line: int, variables: int) -> list[int]:
    literals = integers(words, line)
    for v in literals:
        if abs(v) > variables:
            raise InputError(f"line {line}: {quoted(v)} is past the {variables} variables allowed")
    return literals


def parse_cnf(text: str) -> tuple[int, list[list[int]]]:
    """A clause may span lines. SATLIB's `%` ends the file."""
    variables, declared, lines = _body(text, "variables")
    clauses: list[list[int]] = [[]]
    for line, words in lines:
        if words == ["%"]:
            break
        for v in _literals(words, line, variables):
            clauses.append([]) if v == 0 else clauses[-1].append(v)
    if not clauses[-1]:
        clauses.pop()
    same_count(declared, len(clauses), "clauses")
    return variables, clauses


def parse_wcnf(text: str) -> Fields:
    """Until 2022, a header gave the weight `top` of hard clauses. Since then they start with h."""
    lines = list(lines_of(text.lower(), "c#"))
    variables, declared, top = limits.VARIABLES, None, None
    if lines and lines[0][1][0] == "p":
        line, words = lines.pop(0)
        if len(words) not in (4, 5) or words[1] != "wcnf":
            raise InputError(f"line {line}: expected a header such as `p wcnf 3 2 10`, or none")
        variables, declared = _counts((line, words[:4]), "variables")
        top = integers(words[4:], line)[0] if words[4:] else None
    clauses, weights = [], []
    for line, (first, *rest) in lines:
        weight = None if first == "h" else integers([first], line)[0]
        literals = _literals(rest, line, variables)
        if literals[-1:] != [0] or 0 in literals[:-1] or (weight or 0) < 0:
            raise InputError(f"line {line}: expected h or a weight, the literals, and then 0")
        clauses.append(literals[:-1])
        weights.append(weight)
    if declared is None:
        variables = max((abs(v) for clause in clauses for v in clause), default=0)
    else:
        same_count(declared, len(clauses), "clauses")
    if top is None:
        top = sum(weight or 0 for weight in weights) + 1
    weights = [top if weight is None else weight for weight in weights]
    return {"variables": variables, "clauses": clauses, "weights": weights, "top": top}


def edge_between(words: list[str], line: int, n: int) -> tuple[int, int]:
    u, v = integers(words, line)
    if u == v or not (1 <= u <= n and 1 <= v <= n):
        raise InputError(f"line {line}: an edge must join two different nodes from 1 to {n}")
    return u, v


def parse_graph(text: str) -> Graph:
    """Nodes are 1 … n. An edge may be listed in both directions, and counted once or twice."""
    n, declared, lines = _body(text, "nodes")
    edges = []
    for line, words in lines:
        if len(ends := words[1:] if words[0] == "e" else words) != 2:
            raise InputError(f"line {line}: expected an edge such as `e 1 2`, without a weight")
        edges.append(edge_between(ends, line, n))
    graph = build(range(1, n + 1), edges)
    if declared != graph.number_of_edges():
        same_count(declared, len(edges), "edges")
    return graph


def is_binary(data: bytes) -> bool:
    return re.match(rb"[0-9]{1,9}\n(c[^\n]*\n|\n)*p[ \t]", data) is not None and b"\0" in data


def parse_binary_graph(data: bytes) -> Graph:
    """The length of a preamble, the preamble, and then the lower triangle of the adjacency matrix.

    Row i has the bits 0 … i, highest first, in whole bytes.
    """
    length, _, rest = data.partition(b"\n")
    if not re.fullmatch(rb"[0-9]{1,9}", length):
        raise InputError("line 1: a binary DIMACS graph starts with the length of its preamble")
    preamble, matrix = rest[: int(length)], rest[int(length) :]
    n, declared, _ = _body(preamble.decode("latin-1"), "nodes")
    if len(matrix) != (size := sum(i // 8 + 1 for i in range(n))):
        raise InputError(f"the matrix of {n} nodes takes {size} bytes, not {len(matrix)}")
    found = int.from_bytes(matrix).bit_count()
    if declared != 2 * found:  # some published files count each edge twice
        same_count(declared, found, "edges")
    edges, start = [], 0
    for i in range(n):
        row = matrix[start : start + i // 8 + 1]
        start += len(row)
        bits = f"{int.from_bytes(row):0{8 * len(row)}b}"
        if "1" in bits[i:]:
            raise InputError(f"node {i + 1} has a loop, or a bit past the diagonal")
        edges += [(one.start() + 1, i + 1) for one in re.finditer("1", bits)]
    return build(range(1, n + 1), edges)
