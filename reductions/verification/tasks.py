"""What a worker is asked to do for `verify`. Users' files run only there."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeAlias

from exact.errors import InputError, at
from reductions.builtin import all_reductions
from reductions.core import documents
from reductions.core.files import read_text
from reductions.core.problem import Problem
from reductions.core.reduction import AnyReduction, Reduction
from reductions.core.user_files import run_file
from reductions.formats import instances
from reductions.gadgets.gadget import Gadget
from reductions.shapes.shape import Fields
from reductions.verifier import gadgets, judging
from reductions.verifier.effort import BUILT_IN, DEEP, USUAL
from reductions.verifier.verdict import Verdict
from reductions.workers import board

Subject: TypeAlias = AnyReduction | Gadget
_LOADING_SECONDS = 60
_GADGET_SECONDS = 600


class File(NamedTuple):
    """The text comes along, since a cluster's workers may not have the file."""

    path: str
    text: str


@dataclass
class Task:
    """A `file` with no `name` asks for the names in it."""

    name: str = ""
    file: File | None = None
    position: int | None = None  # in the file, or else among the objects that were given
    deep: bool = False
    seed: int = 0
    replay: Fields | None = None
    earlier: list[Fields] = field(default_factory=list)
    seconds: float | None = None  # for a share of a longer search

    @property
    def target(self) -> str:
        """As the command line names it."""
        return f"{self.file.path}::{self.name}" if self.file else self.name

    def group(self) -> Hashable:
        return self.file or self.position is None

    def is_claim(self) -> bool:
        return self.position is None and self.name not in all_reductions()


class Refusal(NamedTuple):
    """Bad input. It ends a run, except in a folder, where it is one row."""

    message: str


def subjects_in(file: File) -> tuple[list[str], list[Subject]]:
    """A saved gadget, or a Python file's reductions and its gadgets that claim something."""
    if not file.path.endswith(".py"):
        with at(file.path):
            saved = instances.from_json(documents.parse(file.text))
            if not isinstance(saved, Gadget) or not saved.claims():
                raise InputError("it holds no gadget that claims something")
        return [Path(file.path).stem], [saved]
    found: dict[int, tuple[str, Subject]] = {}
    for variable, each in vars(run_file(*file)).items():
        if isinstance(each, Reduction) and each.named_by_variable:
            each.name, each.named_by_variable = variable, False
        if isinstance(each, Reduction) or (isinstance(each, Gadget) and each.claims()):
            found.setdefault(
                id(each), (each.name if isinstance(each, Reduction) else variable, each)
            )
    return [name for name, _ in found.values()], [each for _, each in found.values()]


def subject_named(target: str) -> Subject:
    """From FILE.py::NAME, from a file that has just one, or from a built-in reduction's name."""
    if target in all_reductions():
        return all_reductions()[target]
    path, _, wanted = target.partition("::")
    names, subjects = subjects_in(File(path, read_text(path)))
    found = [each for name, each in zip(names, subjects, strict=True) if wanted in ("", name)]
    if len(found) != 1:
        raise InputError(
            f"{target}: name one of its gadgets or reductions: {', '.join(names) or 'it has none'}"
        )
    return found[0]


def perform(given: Sequence[Subject], task: Task) -> Verdict | list[str] | Refusal:
    try:
        if task.file is not None:
            board.begin("running the file", _LOADING_SECONDS)
            names, given = subjects_in(task.file)
            board.begin("")
            if not task.name:
                return names
        if task.is_claim():
            from reductions.papers.claim import all_claims

            return all_claims()[task.name].run(task.deep, task.seed)
        subject = all_reductions()[task.name] if task.position is None else given[task.position]
        if not isinstance(subject, Gadget):
            return _reduction(subject, task)
        if task.replay is not None:
            raise InputError("--replay goes with a reduction, not a gadget")
        board.begin("the gadget's table", _GADGET_SECONDS)
        return gadgets.judged(task.name, subject)
    except InputError as error:
        return Refusal(str(error))


def _reduction(reduction: AnyReduction, task: Task) -> Verdict:
    def read(data: Fields) -> Problem:
        return instances.from_json(data, {reduction.source.name: reduction.source})

    own = task.position is not None
    if task.replay is not None:
        return judging.replayed(reduction, read(task.replay))
    effort = DEEP if task.deep else USUAL if own else BUILT_IN
    if task.seconds is not None:
        return judging.searched_on(reduction, DEEP, task.seed, task.seconds)
    earlier = []
    for data in task.earlier:
        with suppress(InputError):  # the reduction may have had another source then
            earlier.append(read(data))
    earlier = [source for source in earlier if isinstance(source, reduction.source)]
    verdict = judging.searched(reduction, effort, task.seed, earlier, own)
    if effort is BUILT_IN and verdict.verdict == "unknown":  # the short search saw too little
        verdict = judging.searched(reduction, USUAL, task.seed, earlier, own)
    if task.file is not None and verdict.verdict == "holds" and reduction.size is not None:
        from reductions.chains.hardness import hardness_line

        verdict.hardness = hardness_line(reduction)
    return verdict
