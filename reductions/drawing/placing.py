"""A diagram's geometry, in centimetres. Matplotlib and TikZ both only trace it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple
from unicodedata import east_asian_width

import numpy as np

from exact.numbers.vectors import Floats
from reductions.drawing import layout
from reductions.drawing.diagram import Diagram, Edge, Node, shortened
from reductions.drawing.layers import layered

POINTS = 8  # the size of labels
RING = 0.06  # a port's second outline lies this far inside its first
# Okabe and Ito's colours, lightened so that black text can be read on them.
_TONES = ("#F3C566", "#8FCDF0", "#73CDB4", "#E0AFCA", "#F5EE8E", "#EA9E6B", "#7FA6D9", "#BBBBBB")
_INKS = ("#333333", "#0072B2", "#D55E00", "#009E73", "#B0508A", "#B88600", "#3D9FD6")
_LETTER, _WIDEST, _LIST_WIDTH = 0.17, 32, 8
_DOOR = 0.22  # of a box's width in a layer, for each of its edges


class Spot(NamedTuple):
    node: Node
    centre: complex
    half: complex  # of its width and height
    lines: list[str]

    def fill(self) -> str:
        if self.node.tone is not None and self.node.tone < len(_TONES):
            return _TONES[self.node.tone]
        return "#DDDDDD" if self.node.kind == "shared" else "#FFFFFF"


class Stroke(NamedTuple):
    edge: Edge
    route: list[complex]
    heads: tuple[bool, bool]  # arrows at its start and end
    label_at: complex = 0

    def colour(self) -> str | None:
        return None if self.edge.tone is None else _INKS[self.edge.tone]


@dataclass
class Placed:
    spots: list[Spot]
    strokes: list[Stroke]

    def bounds(self) -> tuple[complex, complex]:
        """The lower left corner, and the size."""
        corners = [s.centre + side * s.half for s in self.spots for side in (1, -1)]
        z = np.array(corners + [z for stroke in self.strokes for z in stroke.route] or [0j])
        return complex(z.real.min(), z.imag.min()), complex(np.ptp(z.real), np.ptp(z.imag))


def _spot(node: Node, longest: int) -> Spot:
    lines = [shortened(text, longest) for text in (node.label, node.note) if text]
    letters = (sum(1 + (east_asian_width(c) == "W") for c in line) for line in lines)
    half = complex(_LETTER * max(letters, default=0) / 2, 0.15 * len(lines))
    if node.kind == "box":
        return Spot(node, 0, complex(max(half.real, half.imag), half.imag) + 0.1 + 0.1j, lines)
    radius = max(abs(half) + 0.03, 0.25) + RING * (node.kind == "port")
    return Spot(node, 0, radius * (1 + 1j), lines)


def _merged(diagram: Diagram) -> list[Stroke]:
    """One stroke for all the edges between two nodes. Loops are left to the nodes."""
    between: dict[frozenset[int], list[Edge]] = defaultdict(list)
    for edge in diagram.edges:
        if edge.u != edge.v:
            between[frozenset((edge.u, edge.v))].append(edge)
    strokes = []
    for edges in between.values():
        first, both_ways = edges[0], diagram.directed and len({e.u for e in edges}) > 1
        labels = [
            shortened(e.label, 12) + ("" if not both_ways else f" from {diagram.nodes[e.u].label}")
            for e in edges
            if e.label
        ]
        if len({e.dashed for e in edges}) > 1:
            labels.append("±")
        edge = replace(first, label=", ".join(labels), marked=any(e.marked for e in edges))
        strokes.append(Stroke(edge, [], (both_ways, diagram.directed)))
    return strokes


def _in_rows(spots: list[Spot]) -> Placed:
    half = complex(max(s.half.real for s in spots), max(s.half.imag for s in spots))
    step = 2 * half + 0.15 + 0.15j
    columns = max(int(_LIST_WIDTH / step.real), int(len(spots) ** 0.5))
    centres = (complex(i % columns * step.real, -(i // columns) * step.imag) for i in count())
    return Placed(
        [s._replace(centre=z, half=half) for s, z in zip(spots, centres, strict=False)], []
    )


def _tones(routes: list[list[complex]]) -> list[int]:
    """Each route takes the ink that runs least beside it, so that the eye can follow it."""
    inked, tones = [np.zeros(0, complex) for _ in _INKS], []
    for route in map(np.array, routes):
        beside = [np.exp(-3 * abs(route[:, None] - points)).sum() for points in inked]
        tones.append(tone := int(np.argmin(beside)))
        inked[tone] = np.concatenate([inked[tone], route])
    return tones


def _in_layers(spots: list[Spot], strokes: list[Stroke]) -> Placed:
    pairs = [(s.edge.u, s.edge.v) for s in strokes]
    both_ways = [pair for pair, s in zip(pairs, strokes, strict=True) if all(s.heads)]
    degree, height = Counter(v for pair in pairs for v in pair), max(s.half.imag for s in spots)
    spots = [
        s._replace(half=complex(max(s.half.real, _DOOR * degree[v] / 2), height))
        for v, s in enumerate(spots)
    ]
    centres, routes = layered([2 * s.half.real for s in spots], height, pairs, both_ways)
    return Placed(
        [s._replace(centre=z) for s, z in zip(spots, centres, strict=True)],
        [
            s._replace(edge=replace(s.edge, tone=tone), route=route)
            for s, route, tone in zip(strokes, routes, _tones(routes), strict=True)
        ],
    )


def _border(spot: Spot, towards: complex) -> complex:
    way = (towards - spot.centre) / abs(towards - spot.centre)
    if spot.node.kind != "box":
        return spot.centre + way * spot.half.real
    return spot.centre + way / max(abs(way.real) / spot.half.real, abs(way.imag) / spot.half.imag)


def _freely(spots: list[Spot], strokes: list[Stroke], rim: list[int]) -> Placed:
    """At the least scale at which nothing touches. If that is too wide, the nodes give way."""
    edges = np.array([(s.edge.u, s.edge.v) for s in strokes], dtype=np.intp).reshape(-1, 2)
    points = layout.positions(len(spots), edges, rim)
    apart = layout.separations(points)
    clear = layout.gaps(points, edges)[1].min(axis=1, initial=np.inf)
    extent = max(np.ptp(points.real), np.ptp(points.imag), 1)
    longest = max((len(s.edge.label) for s in strokes), default=0)

    def needs(gap: float) -> Floats:
        """The scale at which each node has this much room."""
        radii = np.array([abs(s.half) if s.node.kind == "box" else s.half.real for s in spots])
        by_nodes = (2 * np.maximum(radii[:, None], radii) + gap) / apart
        return np.asarray(np.maximum((radii + gap / 3) / clear, by_nodes.max(axis=1)))

    scale = max(needs(0.4 + _LETTER * longest).max(), 1.2)
    if scale * extent > _WIDEST:
        scale = _WIDEST / extent
        for v, need in enumerate(needs(0.1)):
            if need > scale:  # too small for its label
                spots[v] = spots[v]._replace(half=spots[v].half * scale / need, lines=[])
    spots = [s._replace(centre=complex(z * scale)) for s, z in zip(spots, points, strict=True)]
    placed, taken = Placed(spots, []), [s.centre for s in spots]
    for stroke in strokes:
        start, end = spots[stroke.edge.u], spots[stroke.edge.v]
        a, b = _border(start, end.centre), _border(end, start.centre)
        at = (a + b) / 2
        if stroke.edge.label:  # at the middle, unless another label is there
            options = a + (b - a) * np.array([0.5, 0.35, 0.65, 0.2, 0.8])
            room = abs(options[:, None] - np.array(taken)).min(axis=1)
            taken.append(at := complex(options[np.minimum(room, 0.5).argmax()]))
        placed.strokes.append(stroke._replace(route=[a, b], label_at=at))
    return placed


def place(diagram: Diagram) -> Placed:
    if not diagram.nodes:
        return Placed([], [])
    nodes = list(diagram.nodes)
    for edge in (e for e in diagram.edges if e.u == e.v):
        note = f"{nodes[edge.u].note} loop {edge.label}".strip()
        nodes[edge.u] = replace(nodes[edge.u], note=note)
    spots = [_spot(node, 12 if diagram.arrangement == "free" else 24) for node in nodes]
    if diagram.arrangement == "list":
        return _in_rows(spots)
    if diagram.arrangement == "layers":
        return _in_layers(spots, _merged(diagram))
    return _freely(spots, _merged(diagram), diagram.rim)
