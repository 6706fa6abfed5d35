"""The pictures that go with the claims. Each is computed from the construction that it shows."""

from functools import partial
from random import Random
from typing import Any

import numpy as np

from exact.model.sample import Classifier
from exact.numbers.field import Q, to_float
from exact.numbers.vectors import floats
from exact.strategic.serm.polyhedron import unit_row
from reductions.builtin import partition_to_serm as thm15
from reductions.core.solving import solve
from reductions.drawing.canvas import BLUE, GREEN, GREY, ORANGE, Draw, plain_log
from reductions.drawing.plane import draw_agents, draw_classifier
from reductions.papers.sundaram.claims import thm4
from reductions.papers.sundaram.families import randomised, thm10
from reductions.problems.learning.serm import Serm


def gadget_rows(epsilon: Q | None, axes: Any) -> None:
    """The weights that each group of rows allows, for the NO instance (1, 2)."""
    numbers = [1, 2]
    epsilon = thm15.safe_epsilon(Q(2), 2) if epsilon is None else epsilon
    gadget = thm15.gadget(numbers, epsilon)
    u, v = np.meshgrid(*[np.linspace(-1.3, 1.3, 500)] * 2)
    # A w is allowed if some b serves every row, that is, if each positive clears each negative.
    rows = [unit_row(gadget.sample, i) for i in range(len(gadget.sample))]
    room = [a[0] * u + a[1] * v - to_float(row.c) for row in rows for a in [floats(row.a, 2)]]
    labels = gadget.sample.y

    def allowed(points: range) -> Any:
        return sum(np.min([room[i] for i in points if labels[i] == y], axis=0) for y in (1, -1))

    box = np.min([room[i] + labels[i] * thm15.OFFSET for i in range(4)], axis=0)
    for depth, colour, alpha, name in (
        (box, BLUE, 0.15, "box (axis points, b = −2)"),
        (allowed(range(4, 7)), ORANGE, 0.3, "slab (points on c)"),
        (allowed(range(7)), GREEN, 0.9, "all rows, for some b"),
    ):
        axes.contourf(u, v, depth, [0, np.inf], colors=[colour], alpha=alpha)
        axes.fill([], [], color=colour, alpha=alpha, label=name)
    angles = np.linspace(0, 2 * np.pi, 200)
    axes.plot(np.cos(angles), np.sin(angles), color="black", linewidth=1.2, label="‖w‖ = 1")
    verdict = "separable" if solve(gadget).answer == "yes" else "not separable"
    axes.set(
        aspect="equal", xlabel="w₁", ylabel="w₂", title=f"c = (1, 2), ε = {epsilon}: {verdict}"
    )


def breaking_epsilon(axes: Any) -> None:
    tops, breaks = [2, 4, 8, 16, 32, 64, 128, 256], []
    for top in tops:
        low, high = Q(0), Q(2, top)
        for _ in range(8):
            middle = (low + high) / 2
            fooled = solve(thm15.gadget([top - 1, top], middle)).answer == "yes"
            low, high = (low, middle) if fooled else (middle, high)
        breaks.append(float(high))
    axes.loglog(tops, breaks, "o-", color=ORANGE, label="least ε that breaks it")
    axes.loglog(
        tops,
        [thm15.safe_epsilon(2, top) for top in tops],
        color=BLUE,
        label="safe ε = 1/(8·d·max c)",
    )
    axes.axhline(0.01, color=GREY, linestyle=":", label="a constant, ε = 1/100")
    axes.set(xlabel="max c", ylabel="ε", title="NO instances c = (k, k + 1)")
    plain_log(axes.xaxis)
    plain_log(axes.yaxis)


def polygons(axes: Any, n: int = 2, subset: int = 1) -> None:
    angles = np.linspace(0, 2 * np.pi, 200)
    axes.plot(np.cos(angles), np.sin(angles), color=GREY, linewidth=0.6)
    for i, agent in enumerate(thm10.agents(n, [1] * n)):
        corners = np.array([[float(x) for x in v] for v in agent.cost.seminorm.vertices or ()])
        colour = (BLUE, ORANGE)[i]
        axes.fill(
            *np.vstack([corners, -corners]).T,
            facecolor=(colour, 0.15),
            edgecolor=colour,
            label=f"reach of agent {i + 1}",
        )
    for each in range(2**n):
        x, y = map(float, thm10.spoke(n, each))
        members = ", ".join(str(i + 1) for i in range(n) if each >> i & 1)
        axes.plot(x, y, "k.")
        axes.text(x * 1.2 - 0.05, y * 1.15, "{" + members + "}", ha="center", va="center")
    axes.set(
        xlim=(-1.15, 1.45), ylim=(-1.1, 1.25), aspect="equal", title="Only agent 1 reaches the line"
    )
    draw_classifier(axes, thm10.realiser(n, subset), "classifier for L = {1}")


def mixture(make: Any, axes: Any) -> None:
    example: randomised.Example = make()
    draw_agents(axes, example.agents.sample, regions=not example.segments)
    for start, end in (part for parts in example.segments.values() for part in parts):
        axes.plot(
            *zip(start, end, strict=True),
            color=ORANGE,
            linewidth=3,
            label="where the origin can move",
        )
        axes.set(xlim=(-2.6, 2.6), ylim=(-2.3, 2))
    for _, h in example.mixture:
        draw_classifier(axes, h, "parts of the mixture")
    axes.set_title(f"Risk of the even mixture: {example.risk()}")


def learning_curves(axes: Any) -> None:
    rng = Random(0)
    curves = np.array([thm4.learning_curve(rng) for _ in range(6)], dtype=float)
    for curve in curves:
        axes.semilogx(thm4.SAMPLE_SIZES, curve, color=GREY, linewidth=0.7, label="one random game")
    axes.semilogx(
        thm4.SAMPLE_SIZES, curves.mean(axis=0), "o-", color=BLUE, linewidth=2, label="mean"
    )
    axes.set(
        xlabel="sample size",
        ylabel="mean excess risk",
        xticks=thm4.SAMPLE_SIZES,
        title="Learning curves",
    )
    plain_log(axes.xaxis)


def strategic_sample(axes: Any) -> None:
    places = [
        ((0, 0), -1, "3/2"),
        ((1, 3), -1, 1),
        ((3, -1), -1, 1),
        ((5, 3), 1, -1),
        ((3, 2), 1, 1),
        ((7, 1), 1, "-1/2"),
    ]
    problem = Serm(places)
    draw_agents(axes, problem.sample)
    h: Classifier = problem.classifier(solve(problem).witness)
    draw_classifier(axes, h, "classifier (+1 shaded)")
    axes.set_title("A separable sample under ℓ₂")


_SHADED = "Shading marks each part's positive side."
# For each claim's id: (caption, drawing).
ILLUSTRATIONS: dict[str, list[tuple[str, Draw]]] = {
    "thm15.1": [
        (
            "At the safe ε, the slab misses the corners of the box, so no unit vector "
            "satisfies all rows.",
            partial(gadget_rows, None),
        ),
        (
            "At a large ε, the box and the slab widen until they share a point of the circle.",
            partial(gadget_rows, Q(1, 2)),
        ),
    ],
    "thm15.fixed-epsilon": [
        ("The breaking ε falls like 1/max c, so it passes every constant.", breaking_epsilon)
    ],
    "thm4": [("The excess risk of the sample's best classifier.", learning_curves)],
    "thm10": [
        (
            "Each subset L has a point of the circle, which is a corner of just its members' "
            "balls.",
            polygons,
        )
    ],
    "lem12": [
        ("An agent changes its label when the boundary is within its reach.", strategic_sample)
    ],
    "prop18.plane": [
        (
            f"Only the positive can afford the corner where both parts accept. {_SHADED}",
            partial(mixture, randomised.prop18_plane),
        )
    ],
    "prop18.line": [
        (
            "Passing one threshold costs more than half a reward, and both more than all. "
            f"{_SHADED}",
            partial(mixture, randomised.prop18_line),
        )
    ],
    "prop21": [
        (
            f"The negative at the origin can reach each part, but not both at once. {_SHADED}",
            partial(mixture, randomised.prop21),
        )
    ],
}
