"""`show`: describe or draw something."""

import os
from functools import singledispatch
from pathlib import Path
from typing import Any

from exact.budget import Undecided
from exact.errors import InputError, at
from reductions.core import documents
from reductions.core.checking import check, must_be_an_instance
from reductions.core.files import PathLike
from reductions.core.problem import Problem
from reductions.core.reduction import AnyReduction, Reduction
from reductions.drawing.diagram import MOST_EDGES, MOST_NODES, Diagram
from reductions.drawing.gadgets import gadget_diagram, part_diagrams, short_table
from reductions.drawing.instances import instance_diagram, structure
from reductions.formats import instances
from reductions.gadgets.gadget import Gadget
from reductions.gadgets.local import LocalReduction
from reductions.problems.learning.finite_game import FiniteGame
from reductions.problems.learning.serm import Serm
from reductions.report import pictures
from reductions.shapes.json_values import names
from reductions.shapes.numbers import number_to_json
from reductions.shapes.shape import Fields
from reductions.verifier.verdict import Verdict

_COVERED = (
    "pictures cover samples, games, numbers, and graphs, formulas and sets of up to "
    f"{MOST_NODES} nodes and {MOST_EDGES:,} edges"
)


def show(
    problem: Problem | AnyReduction | Verdict | PathLike,
    picture: PathLike | None = None,
    using: PathLike | None = None,
) -> dict[str, Any]:
    """Describe an instance, a gadget, a reduction, a verdict or a counterexample's folder.

    With `picture`, also draw it to that file. `using` defines the problems in a folder.
    """
    if picture is not None:
        pictures.kind_of(picture)
    if isinstance(problem, Gadget):
        facts, diagrams = _gadget(problem)
    elif isinstance(problem, Reduction):
        facts, diagrams = _reduction(problem)
    elif isinstance(problem, Verdict):
        facts, diagrams = problem.to_json(), problem.diagrams
    elif isinstance(problem, str | os.PathLike):
        facts, diagrams = _counterexample(Path(problem), using)
    else:
        must_be_an_instance(problem)
        if picture is not None:
            _draw_instance(problem, picture)
        return _description(problem)
    if picture is not None:
        if not diagrams:
            raise InputError("only a gadget, a counterexample or a local reduction can be drawn")
        pictures.save_diagrams(picture, diagrams)
    return facts


def _description(problem: Problem) -> Fields:
    facts = {"problem": problem.name, "sizes": problem.sizes(), **_described(problem)}
    if origin := {key: value for key, value in problem.origin.items() if key != "source"}:
        facts["origin"] = origin
    return facts


def _draw_instance(problem: Problem, picture: PathLike) -> None:
    if isinstance(problem, Serm | FiniteGame) or pictures.long_list(problem):
        pictures.save_plot(picture, problem)
    elif structure(problem).diagram.is_too_large():
        raise InputError(_COVERED)
    else:
        pictures.save_diagrams(picture, [instance_diagram(problem)])


def _gadget(gadget: Gadget) -> tuple[Fields, list[Diagram]]:
    facts = _description(gadget) | {"for": gadget.instance.name}
    facts |= {"ports": names(gadget.ports.names), "claims": gadget.claims()}
    diagrams = [gadget_diagram(gadget)]
    if gadget.replaces is not None:
        diagrams.append(gadget_diagram(gadget.replaces, title="The gadget that it replaces"))
    try:
        table = gadget.table()
    except Undecided as error:
        return facts | {"reason": str(error)}, diagrams
    diagrams[0].table = short_table(gadget, table)
    facts["table"] = [
        {"ports": [x if x is None else names([x])[0] for x in row], "value": number_to_json(value)}
        for row, value in table.items()
    ]
    return facts, diagrams


def _reduction(reduction: AnyReduction) -> tuple[Fields, list[Diagram]]:
    facts: Fields = {"reduction": reduction.name}
    facts |= {"source": reduction.source.name, "target": reduction.target.name}
    if not isinstance(reduction, LocalReduction):
        return facts, []
    diagrams = part_diagrams(reduction.construction)
    facts["parts"] = [diagram.title.lower() for diagram in diagrams]
    return facts, diagrams


def _counterexample(folder: Path, using: PathLike | None) -> tuple[Fields, list[Diagram]]:
    """The folder is the user's to edit, so an answer is shown only if its certificate holds."""
    if not (folder / "source.json").is_file():
        raise InputError(f"{folder}: this is not a counterexample's folder; it has no source.json")
    facts, diagrams = {}, []
    for role in (each for each in ("source", "target") if (folder / f"{each}.json").exists()):
        problem, certificate = instances.load(folder / f"{role}.json", using=using), None
        facts[role] = _description(problem)
        if (path := folder / f"{role}.cert.json").exists():
            certificate = documents.read(path)
            with at(path):
                if not (checked := check(problem, certificate)):
                    raise InputError(f"the certificate is rejected: {checked.reason}")
            keys = ("answer", "witness", "optimum", "count")
            facts[role] |= {key: certificate[key] for key in keys if key in certificate}
        diagrams.append(instance_diagram(problem, role, certificate))
    return facts, diagrams


@singledispatch
def _described(problem: Problem) -> dict[str, Any]:
    return {}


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
