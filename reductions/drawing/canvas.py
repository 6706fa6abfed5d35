"""Figures that need no screen, and that come out the same every time."""

import io
from collections.abc import Callable
from typing import Any

import matplotlib
from matplotlib.figure import Figure

# From Okabe and Ito's palette, which stays distinct under colour blindness.
BLUE, ORANGE, GREEN, GREY = "#0072B2", "#D55E00", "#009E73", "#666666"
COLOUR = {1: BLUE, -1: ORANGE}
Draw = Callable[[Any], None]
_STYLE: Any = {
    "font.size": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "svg.hashsalt": "reductions",
    "text.parse_math": False,  # a user's names are text, even with $ in them
}


def picture(draw: Draw, kind: str = "svg", size: tuple[float, float] = (5, 4.4)) -> bytes:
    """`draw` gets the axes. What it labels goes in a legend below them."""
    with matplotlib.rc_context(_STYLE):
        figure = Figure(figsize=size, layout="constrained", dpi=130)
        axes = figure.subplots()
        draw(axes)
        handles, labels = axes.get_legend_handles_labels()
        if legend := dict(zip(labels, handles, strict=True)):
            figure.legend(
                legend.values(), legend.keys(), loc="outside lower center", ncols=2, fontsize=10
            )
        output = io.BytesIO()
        undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
        figure.savefig(output, format=kind, metadata=undated.get(kind))
    return output.getvalue()


def plain_log(axis: Any) -> None:
    """The default labels of a logarithmic axis are math text."""
    axis.set_major_formatter("{x:g}")
    axis.set_minor_formatter("")
