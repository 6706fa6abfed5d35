"""Diagrams side by side in one Matplotlib figure, each with its title and caption."""

from collections.abc import Callable, Sequence
from textwrap import wrap
from typing import Any, NamedTuple

from matplotlib.collections import LineCollection
from matplotlib.patches import Circle, Polygon, Rectangle

from reductions.drawing.canvas import BLUE, ORANGE
from reductions.drawing.diagram import Diagram, shortened
from reductions.drawing.placing import POINTS, RING, Placed, Spot, Stroke, place

_LETTER, _LINE, _MARGIN, _ROW = 0.19, 0.42, 0.4, 20  # in centimetres
_PLOT = 11 + 11j
_INK = "#333333"


class _Panel(NamedTuple):
    diagram: Diagram
    placed: Placed
    title: list[str]
    caption: list[str]
    size: complex  # of the drawing, widened for the text

    def height(self) -> float:
        return self.size.imag + _LINE * (len(self.title) + len(self.caption) + 1.5)


def _xy(z: complex) -> tuple[float, float]:
    return z.real, z.imag


def _panel(diagram: Diagram) -> _Panel:
    placed = place(diagram)
    size = _PLOT if diagram.plotted else placed.bounds()[1]
    longest = max(len(diagram.title) * 1.2, *map(len, diagram.caption), 0)
    width = max(size.real, min(longest * _LETTER + 0.2, 7), 1)
    letters = int(width / _LETTER)
    caption = [line for text in diagram.caption for line in wrap(text, letters)]
    title = wrap(shortened(diagram.title, 120), int(letters / 1.2))
    return _Panel(diagram, placed, title, caption, complex(width, size.imag))


def _draw_spot(axes: Any, spot: Spot, shift: complex) -> None:
    centre, port = spot.centre + shift, spot.node.kind == "port"
    style: dict[str, Any] = {
        "facecolor": spot.fill(),
        "edgecolor": BLUE if port else _INK,
        "linewidth": 0.9,
    }
    if spot.node.kind == "box":
        axes.add_artist(Rectangle(_xy(centre - spot.half), *_xy(2 * spot.half), zorder=2, **style))
    else:
        for radius in [spot.half.real, max(spot.half.real - RING, 0)][: 1 + port]:
            axes.add_artist(Circle(_xy(centre), radius, zorder=2, **style))
    axes.text(*_xy(centre), "\n".join(spot.lines), ha="center", va="center", size=POINTS)


def _draw_strokes(axes: Any, strokes: Sequence[Stroke], shift: complex) -> None:
    colours = [ORANGE if s.edge.marked else s.colour() or _INK for s in strokes]
    lines = LineCollection(
        [[_xy(z + shift) for z in s.route] for s in strokes],
        colors=colours,
        linewidths=[2.4 if s.edge.marked else 0.8 for s in strokes],
        linestyles=["--" if s.edge.dashed else "-" for s in strokes] or "-",
        zorder=1,
    )
    axes.add_collection(lines)
    for stroke, colour in zip(strokes, colours, strict=True):
        ends = stroke.route[:2], stroke.route[:-3:-1]
        for (tip, before), has_head in zip(ends, stroke.heads, strict=True):
            if has_head:
                back = (before - tip) / abs(before - tip)
                corners = [_xy(tip + shift + back * z) for z in (0, 0.18 + 0.06j, 0.18 - 0.06j)]
                axes.add_artist(Polygon(corners, color=colour, linewidth=0.5))
        if stroke.edge.label:
            box = {"facecolor": "white", "linewidth": 0, "pad": 1}
            at = _xy(stroke.label_at + shift)
            axes.text(*at, stroke.edge.label, ha="center", va="center", size=POINTS - 1, bbox=box)


class Sheet:
    """`plot` draws an instance that needs axes of its own."""

    def __init__(self, diagrams: Sequence[Diagram], plot: Callable[[Diagram, Any], None]) -> None:
        self._plot, self._panels = plot, list[tuple[_Panel, complex]]()  # with its top left corner
        x = top = self._width = self._height = _MARGIN
        for i, panel in enumerate(map(_panel, diagrams)):
            if i > 1 and x + panel.size.real > _ROW:
                x, top = _MARGIN, self._height + _MARGIN
            self._panels.append((panel, complex(x, -top)))
            x += panel.size.real + 3 * _MARGIN
            self._width = max(self._width, x - 2 * _MARGIN)
            self._height = max(self._height, top + panel.height() + _MARGIN)
        self.inches = self._width / 2.54, self._height / 2.54

    def draw(self, axes: Any) -> None:
        axes.figure.set_layout_engine("none")
        axes.set(position=(0, 0, 1, 1), xlim=(0, self._width), ylim=(-self._height, 0))
        axes.axis("off")
        for (diagram, placed, title, caption, size), corner in self._panels:
            top, text = corner + size.real / 2, {"ha": "center", "va": "top"}
            axes.text(*_xy(top), "\n".join(title), size=9, weight="bold", **text)
            bottom = top - 1j * (_LINE * (len(title) + 0.6) + size.imag)
            axes.text(*_xy(bottom - 0.8j * _LINE), "\n".join(caption), size=8.5, **text)
            if diagram.plotted:
                inner = (*_xy(bottom - size.real / 2 + 1.8 + 1.4j), *_xy(size - 2.4 - 2.2j))
                self._plot(diagram, axes.inset_axes(inner, transform=axes.transData))
            low, extent = placed.bounds()
            shift = bottom - extent.real / 2 - low
            _draw_strokes(axes, placed.strokes, shift)
            for spot in placed.spots:
                _draw_spot(axes, spot, shift)
