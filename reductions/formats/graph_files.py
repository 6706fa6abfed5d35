"""Graphs outside DIMACS: graph6, edge lists, rudy and TSPLIB's HCP."""

from __future__ import annotations

import re
from collections.abc import Hashable
from typing import TYPE_CHECKING

from exact import limits
from exact.errors import InputError, at, quoted
from reductions.formats.dimacs import edge_between
from reductions.formats.lines import WHOLE, decimal, integers, lines_of, same_count
from reductions.shapes.graphs import build

if TYPE_CHECKING:
    from reductions.shapes.graphs import Graph


def parse_graph6(text: str) -> Graph:
    """Nodes are 0 … n − 1."""
    import networkx as nx

    code, *others = text.strip().removeprefix(">>graph6<<").split() or [""]
    if not all(re.fullmatch("[?-~]+", each) for each in (code, *others)):
        raise InputError("graph6 has only the characters ? to ~; sparse6 and digraph6 are not read")
    if others:
        raise InputError(f"the file holds {len(others) + 1} graphs; keep one")
    limits.at_most(limits.CLAUSES, len(code), "the length of a graph6 code")
    try:
        graph: Graph = nx.from_graph6_bytes(code.encode())
    except (nx.NetworkXError, IndexError):
        raise InputError("the graph6 code has the wrong length for its number of nodes") from None
    return graph


def parse_edge_list(text: str, directed: bool = False) -> Graph:
    """Two nodes on each line, and perhaps a weight. Where all names are integers, so are nodes."""
    # NetworkX writes {} after an edge that has no data.
    lines = list(lines_of(re.sub(r"#.*|\{\}", "", text), "%"))
    limits.at_most(limits.CLAUSES, len(lines), "the number of edges")
    numeric = [all(map(WHOLE.fullmatch, words[:2])) for _, words in lines]
    numbered, graph = all(numeric), build((), (), directed)
    if numeric[1:] and all(numeric[1:]) and not numbered:
        raise InputError(f"line {lines[0][0]}: this looks like a title; put # in front of it")
    for line, words in lines:
        if len(words) not in (2, 3) or len(words) != len(lines[0][1]):
            raise InputError(f"line {line}: expected two nodes, and a weight on all lines or none")
        ends: list[Hashable] = [*(integers(words[:2], line) if numbered else words[:2])]
        with at(f"line {line}"):
            labels = {"weight": decimal(words[2])} if words[2:] else {}
            if ends[0] == ends[1]:
                raise InputError("an edge must join two different nodes")
            if graph.get_edge_data(ends[0], ends[1], default=labels) != labels:
                raise InputError("the edge is listed before, with another weight")
        graph.add_edge(ends[0], ends[1], **labels)
    return graph


def parse_rudy(text: str) -> Graph:
    """The numbers of nodes and edges, and then `u v weight` for each edge. Nodes are 1 … n."""
    lines = lines_of(text, "#")
    line, words = next(lines, (1, []))
    if len(words) != 2 or min(counts := integers(words, line)) < 0:
        raise InputError(f"line {line}: expected the numbers of nodes and edges")
    n, declared = counts
    limits.at_most(limits.VARIABLES, n, "the number of nodes")
    limits.at_most(limits.CLAUSES, declared, "the number of edges")
    weights = {}
    for line, words in lines:
        if len(words) != 3:
            raise InputError(f"line {line}: expected two nodes and a weight")
        u, v = edge_between(words[:2], line, n)
        with at(f"line {line}"):
            if (u, v) in weights or (v, u) in weights:
                raise InputError("the edge is listed before; give it once, with its whole weight")
            weights[u, v] = decimal(words[2])
    same_count(declared, len(weights), "edges")
    return build(range(1, n + 1), ((u, v, {"weight": x}) for (u, v), x in weights.items()))


def parse_hcp(text: str) -> Graph:
    """`KEY : value` lines, and then the edges as pairs or as adjacency lists. Nodes are 1 … n."""
    lines, header = lines_of(text.upper()), {}
    for _, words in lines:
        key, _, value = map(str.strip, " ".join(words).partition(":"))
        if key == "EDGE_DATA_SECTION":
            break
        header[key] = value
    layout = header.get("EDGE_DATA_FORMAT")
    if header.get("TYPE") != "HCP":
        raise InputError(f"TSPLIB's TYPE must be HCP, not {quoted(header.get('TYPE'))}")
    if any(key.startswith("FIXED_EDGES") for key in header):
        raise InputError("FIXED_EDGES are not read")
    if layout not in ("EDGE_LIST", "ADJ_LIST"):
        raise InputError("EDGE_DATA_FORMAT must be EDGE_LIST or ADJ_LIST")
    if not re.fullmatch("[0-9]{1,30}", header.get("DIMENSION", "")):
        raise InputError("DIMENSION must be the number of nodes")
    n = int(header["DIMENSION"])
    limits.at_most(limits.VARIABLES, n, "the number of nodes")
    entries = ((line, word) for line, words in lines for word in words)
    edges, node = [], None
    for line, word in entries:
        if word == "-1" and node is None:
            break
        if node is None:
            integers([word], line)
            node = word
        elif word == "-1" and layout == "ADJ_LIST":
            node = None
        else:
            edges.append(edge_between([node, word], line, n))
            node = node if layout == "ADJ_LIST" else None
    else:
        raise InputError("the EDGE_DATA_SECTION must end with -1")
    for line, word in entries:
        if word != "EOF":
            raise InputError(f"line {line}: {quoted(word)} is not read; only EOF may follow")
    return build(range(1, n + 1), edges)
