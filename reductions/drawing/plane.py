"""Samples on the line or in the plane: agents, their reach, and classifiers."""

from typing import Any

import numpy as np

from exact.model.sample import Classifier, Sample
from exact.numbers.field import to_float
from exact.numbers.vectors import Floats, floats
from exact.strategic.serm.float_search import FloatDual
from reductions.drawing.canvas import COLOUR, GREY

_MOST_REGIONS = 60


def _outline(sample: Sample, i: int, far: float) -> Floats:
    """The boundary of what agent i can afford: its best move against each direction."""
    from scipy.spatial import ConvexHull

    dual, angles = FloatDual(sample.dual(i), sample.d), np.linspace(0, 2 * np.pi, 1441)
    directions = np.c_[np.cos(angles), np.sin(angles)][:, : sample.d]
    moves = np.array([dual.best_move(w) @ dual.forms for w in directions]) * abs(
        sample.reach.image[i, 0]
    )
    for v in sample.dual(i).kernel:
        free = floats(v, sample.d)
        moves = np.vstack([moves + side * far * free / np.linalg.norm(free) for side in (1, -1)])
    outline = _flat(sample.x.image[i] + moves)
    return np.asarray(outline[ConvexHull(outline, qhull_options="QJ").vertices])


def _flat(x: Floats) -> Floats:
    return x if x.shape[1] == 2 else np.c_[x, np.zeros(len(x))]


def draw_agents(axes: Any, sample: Sample, regions: bool = True) -> None:
    x = _flat(sample.x.image)
    movers = np.flatnonzero(sample.wish)[: _MOST_REGIONS * regions].tolist()
    extent = np.vstack([x, *(_outline(sample, i, 0) for i in movers)])
    centre, half = (extent.max(0) + extent.min(0)) / 2, 0.6 * (np.ptp(extent, axis=0).max() or 1)
    for i in movers:
        colour, outline = COLOUR[sample.label(i)], _outline(sample, i, 10 * half)
        dashes = "-" if sample.wish[i] > 0 else "--"
        if sample.d == 1:
            ends = outline[:, 0].min(), outline[:, 0].max()
            axes.plot(ends, (0, 0), dashes, color=(colour, 0.6), linewidth=3)
        else:
            axes.fill(*outline.T, facecolor=(colour, 0.08), edgecolor=(colour, 0.6), ls=dashes)
    if movers:
        words = "reach" if (sample.wish >= 0).all() else "reach (dashed if r < 0)"
        axes.plot(
            [],
            [],
            color=GREY,
            linewidth=1,
            label=words + f", first {len(movers)}" * (len(movers) == _MOST_REGIONS),
        )
    for y, marker, name in ((1, "o", "positive"), (-1, "X", "negative")):
        if (sample.y == y).any():
            axes.scatter(
                *x[sample.y == y].T,
                c=COLOUR[y],
                marker=marker,
                s=50 if len(x) < 200 else 6,
                label=name,
                zorder=3,
            )
    height = half if sample.d == 2 else half / 3
    axes.set(
        xlim=(centre[0] - half, centre[0] + half),
        ylim=(centre[1] - height, centre[1] + height),
        aspect="equal",
    )
    axes.set(xlabel="x₁", ylabel="x₂" * (sample.d == 2))
    axes.get_yaxis().set_visible(sample.d == 2)


def draw_classifier(axes: Any, h: Classifier, label: str, colour: str = "black") -> None:
    """The boundary, with its positive side shaded."""
    w, b = floats(h.w, 2), to_float(h.b)
    x, y = np.meshgrid(axes.get_xlim(), axes.get_ylim())
    score = w[0] * x + w[1] * y + b
    if score.max() > 0:
        axes.contourf(x, y, score, [0, score.max() + 1], colors=[COLOUR[1]], alpha=0.1)
    if score.min() < 0 < score.max():
        axes.contour(x, y, score, [0], colors=[colour])
    axes.plot([], [], color=colour, label=label)
