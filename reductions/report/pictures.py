"""Pictures as files: diagrams in every format, and plots of samples and games."""

from collections.abc import Iterable, Sequence
from functools import partial, singledispatch
from pathlib import Path
from typing import Any

from exact.errors import InputError
from exact.model.solutions import Solution
from reductions.builtin import all_reductions
from reductions.core.files import PathLike, write
from reductions.core.problem import Problem, shapes
from reductions.core.reduction import AnyReduction
from reductions.core.solving import solve
from reductions.drawing.diagram import Diagram, Edge, Node
from reductions.formats import instances
from reductions.problems.learning.finite_game import FiniteGame
from reductions.problems.learning.serm import Serm
from reductions.shapes.numbers import Numbers

_PICTURE_SECONDS = 10
_ONE_LINE = 10  # letters
_PLOTS = ("svg", "png", "pdf")


def kind_of(path: PathLike) -> str:
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in (*_PLOTS, "tex", "dot"):
        raise InputError(f"{path}: a picture's name must end in .svg, .png, .pdf, .tex or .dot")
    return kind


def rendered(diagrams: Sequence[Diagram], kind: str) -> bytes:
    from reductions.drawing.canvas import picture
    from reductions.drawing.sheet import Sheet

    sheet = Sheet(diagrams, _plot_beside)
    return picture(sheet.draw, kind, sheet.inches)


def save_diagrams(path: PathLike, diagrams: Sequence[Diagram]) -> None:
    from reductions.drawing import dot, latex, tikz

    if (kind := kind_of(path)) == "tex":
        write(path, latex.document("\n".join(map(tikz.tikz_text, diagrams))))
    else:
        write(path, dot.dot_text(diagrams) if kind == "dot" else rendered(diagrams, kind))


def save_plot(path: PathLike, problem: Problem) -> None:
    from reductions.drawing.canvas import picture

    if (kind := kind_of(path)) not in _PLOTS:
        raise InputError(f"{path}: this instance is drawn as a plot, in .svg, .png or .pdf")
    write(path, picture(partial(_draw, problem), kind, (6, 5.4)))


def _box(name: str, is_marked: bool) -> Node:
    """A long name takes two lines, broken after the hyphen that is nearest to its middle."""
    cuts = [i + 1 for i, letter in enumerate(name) if letter == "-" and len(name) > _ONE_LINE]
    cut = min(cuts, key=lambda i: abs(2 * i - len(name)), default=len(name))
    return Node(name[:cut], "box", 0 if is_marked else None, name[cut:])


def reduction_graph(
    steps: Iterable[AnyReduction] | None = None, marked: Sequence[type[Problem]] = ()
) -> Diagram:
    """Of these reductions, or of all the built-in ones. The `marked` problems are filled."""
    arrows = {(s.source, s.target) for s in (all_reductions().values() if steps is None else steps)}
    # From SAT, so that the arrows that lead down are those of the usual hardness proofs.
    kinds = sorted(
        {*marked, *(kind for arrow in arrows for kind in arrow)},
        key=lambda kind: (kind.name != "sat", kind.name, kind.__module__),
    )
    pairs = sorted((kinds.index(a), kinds.index(b)) for a, b in arrows)
    edges = [Edge(u, v) for u, v in pairs]
    nodes = [_box(kind.name, kind in marked) for kind in kinds]
    return Diagram(nodes=nodes, edges=edges, arrangement="layers", directed=True)


def _plot_beside(diagram: Diagram, axes: Any) -> None:
    """A plot that cannot be made must not cost the rest of the picture."""
    try:
        problem = instances.from_json(diagram.plotted)
        if isinstance(problem, Serm) and diagram.witness is not None:
            _draw_sample(problem, axes, problem.solution_from_json(diagram.witness))
        else:
            _draw(problem, axes)
    except InputError as error:
        axes.text(0.5, 0.5, f"Not drawn: {error}", ha="center", size=8, wrap=True)
        axes.axis("off")


@singledispatch
def _draw(problem: Problem, axes: Any) -> None:
    from reductions.drawing.canvas import BLUE

    name, numbers = long_list(problem) or ("numbers", [])
    axes.stairs([a.bit_length() for a in numbers] or [0], fill=True, color=BLUE)
    axes.set(xlabel="index", ylabel=f"bits of the {name}")


def long_list(problem: Problem) -> tuple[str, Sequence[int]] | None:
    """The first field, if it has more numbers than boxes could show, or longer ones."""
    for shape in shapes(type(problem))[:1]:
        if isinstance(shape, Numbers) and shape.width is None:
            numbers = vars(problem)[shape.field]
            if len(numbers) > 100 or any(abs(a) >= 10**23 for a in numbers):
                return shape.field, numbers
    return None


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


@_draw.register
def _draw_sample(problem: Serm, axes: Any, witness: Solution = None) -> None:
    """Without a witness, it shows a classifier with the fewest errors."""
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
    if witness is not None:
        plane.draw_classifier(axes, problem.classifier(witness), "classifier (+1 shaded)")
        return
    result = solve(Serm(sample), min_errors=sample.slack is None, timeout=_PICTURE_SECONDS)
    if isinstance(result.witness, tuple):
        plane.draw_classifier(axes, problem.classifier(result.witness), "classifier (+1 shaded)")
    errors = (
        f"; this classifier errs on {result.facts['errors']}" if result.facts.get("errors") else ""
    )
    axes.set_title(
        {"yes": "Separable", "no": "Not separable", "unknown": "Undecided"}[result.answer] + errors
    )
