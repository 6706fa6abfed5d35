"""`list`: what is built in, a search through it, and one problem with its neighbours."""

import inspect
import re
import sys
from functools import cache

from reductions import builtin, problems
from reductions.chains import through_model
from reductions.chains.hardness import ChainsFromSat
from reductions.core.files import PathLike
from reductions.core.problem import Problem, defines
from reductions.core.reduction import AnyReduction, reductions_in
from reductions.core.registry import load_all
from reductions.problems.logic.sat import Sat
from reductions.report import pictures
from reductions.report.evidence import Evidence, ends, not_shown
from reductions.shapes.shape import Fields


def _paragraphs(text: str | None) -> list[str]:
    return [" ".join(each.split()) for each in (text or "").strip().split("\n\n")]


def _definition(kind: type[Problem]) -> Fields:
    """A problem's file opens with its question, and then its citation."""
    question, *citation = _paragraphs(sys.modules[kind.__module__].__doc__)
    fields = list(inspect.signature(kind.__init__).parameters)[1:]
    notes = "" if (kind.__doc__ or "").startswith(f"{kind.__name__}(") else kind.__doc__
    return {
        "problem": kind.name,
        "definition": question,
        "citation": " ".join(citation),
        "python": f"{kind.__name__}({', '.join(fields)})",
        "notes": " ".join(_paragraphs(notes)),
    }


@cache
def _headings() -> dict[AnyReduction, str]:
    """A reduction's file opens with its two ends and its citation."""
    modules = (each for each in load_all(builtin.__name__) if "._" not in each.__name__)
    found = {}
    for module in modules:
        for step in reductions_in(module):
            # Another file may import it, but only its own is named after it.
            if step not in found or _letters(module.__name__).endswith(_letters(step.name)):
                found[step] = _paragraphs(module.__doc__)[0]
    return found


def _described(step: AnyReduction) -> Fields:
    text = " ".join([_headings()[step], *_paragraphs(step.__doc__)])
    return ends(step) | {"description": text.strip()}


def _letters(text: str) -> str:
    """So that "3SAT" finds 3-sat and ThreeSat, and "colouring" finds coloring."""
    plain = re.sub(r"[\W_]", "", text.casefold())
    return plain.replace("three", "3").replace("colour", "color")


def _matches(search: str, *texts: str) -> bool:
    """Every word must start a word in one of the texts, whatever its case and hyphens."""
    tails = [_letters(t[word.start() :]) for t in texts for word in re.finditer(r"[^\W_]+", t)]
    wanted = map(_letters, search.split())
    return all(word and any(tail.startswith(word) for tail in tails) for word in wanted)


def catalogue(picture: PathLike | None = None, search: str = "") -> Fields:
    """The built-in problems, reductions, claims and families, or those that have every word of
    `search` in their name or description. `picture` gets the graph of those reductions."""
    from reductions.generation.generate import FAMILIES
    from reductions.papers.claim import all_claims

    def kept(entry: Fields) -> bool:
        return not search or _matches(search, *entry.values())

    definitions = map(_definition, problems.all_problems().values())
    found = {each["problem"]: each["definition"] for each in definitions if kept(each)}
    steps = [step for step in builtin.all_reductions().values() if kept(_described(step))]
    if picture is not None:
        kinds = [problems.named(name) for name in found] if search else []
        pictures.save_diagrams(picture, [pictures.reduction_graph(steps, kinds)])
    return {
        "problems": sorted(found),
        "definitions": dict(sorted(found.items())),
        "reductions": list(map(_described, steps)),
        "claims": [
            {"id": c.id, "expected": c.expected, "statement": c.statement}
            for c in all_claims().values()
            if kept({"id": c.id, "statement": c.statement})
        ],
        "families": [name for name in FAMILIES if kept({"name": name})],
    }


def describe(
    problem: str, picture: PathLike | None = None, *, evidence: bool = True, jobs: int | None = 1
) -> Fields:
    """A built-in problem's definition, and the reductions to it and from it.

    With `evidence`, each of those is verified, and so is a chain from SAT. `picture` gets them.
    """
    if picture is not None:
        pictures.kind_of(picture)
    kind, steps = problems.named(problem), builtin.all_reductions().values()
    arriving = [step for step in steps if step.target is kind]
    leaving = [step for step in steps if step.source is kind]
    rows = list(map(_described, [*arriving, *leaving]))
    facts = _definition(kind) | {"to_it": rows[: len(arriving)], "from_it": rows[len(arriving) :]}
    if defines(kind, "model") or defines(kind, "constraints"):
        facts["through_model"] = [name for name in through_model.TARGETS if name != kind.name]
    if evidence:
        found = Evidence(jobs)
        for row, verdict in zip(rows, found.on([*arriving, *leaving]), strict=True):
            row.update(verdict)
        chains = ChainsFromSat(steps, arriving)
        if kind is Sat:
            facts["hardness"] = {"np_hard": True, "chain": []}
        elif chain := found.best_chain(chains):
            facts["hardness"] = found.of_chain(chain)
        else:
            facts["hardness"] = not_shown(chains.obstacle or "no chain from sat reaches it")
    if picture is not None:
        pictures.save_diagrams(picture, [pictures.reduction_graph([*arriving, *leaving], [kind])])
    return facts
