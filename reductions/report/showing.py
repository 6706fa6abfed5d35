"""`show` and `list`: describe or draw an instance, and name what is built in."""

from functools import partial, singledispatch
from pathlib import Path
from typing import Any

from exact.errors import InputError
from reductions.core.files import PathLike, write
from reductions.core.problem import Problem, shapes
from reductions.core.solving import solve
from reductions.problems import all_problems
from reductions.problems.learning.finite_game import FiniteGame
from reductions.problems.learning.serm import Serm
from reductions.shapes.graphs import GraphShape
from reductions.shapes.numbers import Numbers

_PICTURE_SECONDS = 10
_MOST_NODES = 400


def save_picture(path: PathLike, draw: Any, size: tuple[float, float] = (6, 5.4)) -> None:
    from reductions.drawing.canvas import picture

    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in ("svg", "png", "pdf"):
        raise InputError(f"{path}: a picture's name must end in .svg, .png or .pdf")
    write(path, picture(draw, kind, size))


def show(problem: Problem, picture: PathLike | None = None) -> dict[str, Any]:
    """A description of the instance. With `picture`, also draw it to that file."""
    facts = {"problem": problem.name, "sizes": problem.sizes(), **_described(problem)}
    if origin := {key: value for key, value in problem.origin.items() if key != "source"}:
        facts["origin"] = origin
    if picture is not None:
        save_picture(picture, partial(_draw, problem))
    return facts


@singledispatch
def _described(problem: Problem) -> dict[str, Any]:
    return {}


@singledispatch
def _draw(problem: Problem, axes: Any) -> None:
    from reductions.drawing.canvas import BLUE

    for shape in shapes(type(problem)):
        value = vars(problem)[shape.field]
        if isinstance(shape, GraphShape) and len(value) <= _MOST_NODES:
            import networkx as nx

            layout = nx.spring_layout(value, seed=0)
            nx.draw(
                value,
                layout,
                axes,
                with_labels=len(layout) <= 40,
                node_color="#cfe3f2",
                font_size=9,
            )
            return
        if isinstance(shape, Numbers) and shape.width is None:
            axes.stairs([a.bit_length() for a in value] or [0], fill=True, color=BLUE)
            axes.set(xlabel="index", ylabel=f"bits of the {shape.field}")
            return
    raise InputError(
        f"pictures cover samples, games, numbers, and graphs of up to {_MOST_NODES} nodes"
    )


@_draw.register
def _(problem: FiniteGame, axes: Any) -> None:
    import numpy as np

    costs = np.array([*map(float, problem.game.values), np.nan])[problem.game.rank]
    axes.figure.colorbar(
        axes.imshow(costs, interpolation="nearest"), label="cost (blank if impossible)"
    )
    axes.set(xlabel="to point", ylabel="from point")
    axes.locator_params(integer=True)
    if len(costs) <= 12:
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_ticks(range(len(costs)), list(map(str, problem.points)), parse_math=False)


@_described.register
def _(problem: Serm) -> dict[str, Any]:
    s = problem.sample
    regime = "essentially adversarial" if s.essentially_adversarial(s.r) else "arbitrary"
    return {
        "positives": int((s.y > 0).sum()),
        "negatives": int((s.y < 0).sum()),
        "rewards": "adversarial" if s.adversarial else regime,
        "norms": sorted({s.costs[c].seminorm.norm for c in set(s.cost_of.tolist())}),
        **({"ties": s.ties} if s.slack is None else {"slack": str(s.slack)}),
        **({"errors": problem.errors} if problem.errors else {}),
    }


@_draw.register
def _(problem: Serm, axes: Any) -> None:
    import numpy as np

    from reductions.drawing import plane

    sample = problem.sample
    if not max(sample.x.magnitudes.max(), sample.reach.magnitudes[0]) < 1e100:
        raise InputError("the numbers are too large to draw")
    if sample.d > 2:
        x = sample.x.image - sample.x.image.mean(axis=0)
        flat = np.c_[x @ np.linalg.svd(x, full_matrices=False)[2][:2].T, np.zeros(len(x))][:, :2]
        plane.draw_agents(axes, Serm.from_arrays(flat, sample.y).sample)
        axes.set(
            title=f"{sample.d} features, projected",
            xlabel="first principal axis",
            ylabel="second principal axis",
        )
        return
    plane.draw_agents(axes, sample)
    table = problem.origin.get("table")
    features = table.get("features") if isinstance(table, dict) else None
    for axis, name in zip((axes.xaxis, axes.yaxis), features or (), strict=False):
        axis.set_label_text(name if isinstance(name, str) else f"column {name}", parse_math=False)
    result = solve(Serm(sample), min_errors=sample.slack is None, timeout=_PICTURE_SECONDS)
    if isinstance(result.witness, tuple):
        plane.draw_classifier(axes, problem.classifier(result.witness), "classifier (+1 shaded)")
    errors = (
        f"; this classifier errs on {result.facts['errors']}" if result.facts.get("errors") else ""
    )
    axes.set_title(
        {"yes": "Separable", "no": "Not separable", "unknown": "Undecided"}[result.answer] + errors
    )


def catalogue(picture: PathLike | None = None) -> dict[str, Any]:
    """The built-in problems, reductions, claims and families. `picture` gets the graph of
    reductions."""
    from reductions.builtin import all_reductions
    from reductions.generation.generate import FAMILIES
    from reductions.papers.claim import all_claims

    if picture is not None:
        from reductions.papers.sundaram.pictures import reduction_graph

        save_picture(picture, reduction_graph, (8, 6))
    return {
        "problems": sorted(all_problems()),
        "reductions": [
            {"id": r.name, "source": r.source.name, "target": r.target.name}
            for r in all_reductions().values()
        ],
        "claims": [
            {"id": c.id, "expected": c.expected, "statement": c.statement}
            for c in all_claims().values()
        ],
        "families": list(FAMILIES),
    }
