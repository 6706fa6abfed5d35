"""What a picture shows, as plain data. It can leave the worker that holds a user's classes."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from reductions.shapes.shape import Fields

MOST_NODES, MOST_EDGES = 400, 4000


@dataclass
class Node:
    label: str
    kind: Literal["plain", "port", "shared", "box"] = "plain"
    tone: int | None = None  # nodes of one tone are filled alike
    note: str = ""  # a value, in a second line


@dataclass
class Edge:
    u: int
    v: int
    label: str = ""
    dashed: bool = False
    marked: bool = False
    tone: int | None = None  # a colour, by which it can be followed through a crowd


class Table(NamedTuple):
    head: list[str]
    rows: list[list[str]]
    left_out: int

    def remark(self) -> str:
        if self.left_out:
            return f"{self.left_out:,} more rows have a solution, and none of them is better."
        return "No other row has a solution." if self.rows else "No row has a solution."


@dataclass
class Diagram:
    """With no nodes and no `plotted` instance, the caption is all there is."""

    title: str = ""
    nodes: list[Node] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)
    caption: list[str] = field(default_factory=list)
    arrangement: Literal["free", "list", "layers"] = "free"
    directed: bool = False
    rim: list[int] = field(default_factory=list)  # nodes for the outer face, in their order
    table: Table | None = None
    plotted: Fields | None = None  # a sample or a game, which needs axes
    witness: object = None  # of the plotted instance, as JSON data

    def is_too_large(self) -> bool:
        return len(self.nodes) > MOST_NODES or len(self.edges) > MOST_EDGES


def shortened(text: str, most: int) -> str:
    """Its two ends, in one line of printable characters."""
    if len(text) > most:
        text = f"{text[: most // 2]}…{text[len(text) - (most - 1) // 2 :]}"
    return "".join(c if c.isprintable() else "?" for c in text)
