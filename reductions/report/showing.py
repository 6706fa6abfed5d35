"""`show` and `list`: describe or draw an instance, and name what is built in."""

from functools import partial
from pathlib import Path
from typing import Any

from exact.errors import InputError
from reductions.core.solving import solve
from reductions.formats.files import PathLike, write
from reductions.problems import PROBLEMS, FiniteGame, Partition, Problem, Serm, SubsetSum
from reductions.shapes.graphs import GraphProblem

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
    facts: dict[str, Any] = {"problem": problem.name, "sizes": problem.sizes()}
    if isinstance(problem, Serm):
        s = problem.sample
        regime = "essentially adversarial" if s.essentially_adversarial(s.r) else "arbitrary"
        facts |= {
            "positives": int((s.y > 0).sum()),
            "negatives": int((s.y < 0).sum()),
            "rewards": "adversarial" if s.adversarial else regime,
            "norms": sorted({s.costs[c].seminorm.norm for c in set(s.cost_of.tolist())}),
            **({"ties": s.ties} if s.slack is None else {"slack": str(s.slack)}),
        }
    if origin := {key: value for key, value in problem.origin.items() if key != "source"}:
        facts["origin"] = origin
    if picture is not None:
        save_picture(picture, partial(_draw, problem))
    return facts


def _draw(problem: Problem, axes: Any) -> None:
    import numpy as np

    from reductions.drawing.canvas import BLUE

    if isinstance(problem, Serm):
        _draw_sample(problem, axes)
    elif isinstance(problem, FiniteGame):
        costs = np.array([*map(float, problem.game.values), np.nan])[problem.game.rank]
        axes.figure.colorbar(
            axes.imshow(costs, interpolation="nearest"), label="cost (blank if impossible)"
        )
        axes.set(xlabel="to point", ylabel="from point")
        axes.locator_params(integer=True)
        for axis in (axes.xaxis, axes.yaxis) if len(costs) <= 12 else ():
            axis.set_ticks(range(len(costs)), list(map(str, problem.points)), parse_math=False)
    elif isinstance(problem, GraphProblem) and len(problem.graph) <= _MOST_NODES:
        import networkx as nx

        layout = nx.spring_layout(problem.graph, seed=0)
        nx.draw(
            problem.graph,
            layout,
            axes,
            with_labels=len(layout) <= 40,
            node_color="#cfe3f2",
            font_size=9,
        )
    elif isinstance(problem, Partition | SubsetSum):
        axes.stairs([a.bit_length() for a in problem.numbers] or [0], fill=True, color=BLUE)
        axes.set(xlabel="index", ylabel="bits")
    else:
        raise InputError(
            f"pictures cover samples, games, numbers, and graphs of up to {_MOST_NODES} nodes"
        )


def _draw_sample(problem: Serm, axes: Any) -> None:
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
    result = solve(problem, min_errors=sample.slack is None, timeout=_PICTURE_SECONDS)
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
    from reductions.builtin import REDUCTIONS
    from reductions.generation.generate import FAMILIES
    from reductions.papers.claim import all_claims

    if picture is not None:
        from reductions.papers.sundaram.pictures import reduction_graph

        save_picture(picture, reduction_graph, (8, 6))
    return {
        "problems": list(PROBLEMS),
        "reductions": [
            {"id": r.name, "source": r.source.name, "target": r.target.name}
            for r in REDUCTIONS.values()
        ],
        "claims": [
            {"id": c.id, "expected": c.expected, "statement": c.statement}
            for c in all_claims().values()
        ],
        "families": list(FAMILIES),
    }
