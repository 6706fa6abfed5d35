"""What a worker is asked to do for `verify`. Users' files run only there."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from exact.errors import InputError
from reductions.builtin import all_reductions
from reductions.core.problem import Problem
from reductions.core.reduction import AnyReduction, reductions_in
from reductions.core.user_files import run_file
from reductions.formats import instances
from reductions.shapes.shape import Fields
from reductions.verifier import judging
from reductions.verifier.effort import BUILT_IN, DEEP, USUAL
from reductions.verifier.verdict import Verdict
from reductions.workers import board

_LOADING_SECONDS = 60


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


def perform(given: Sequence[AnyReduction], task: Task) -> Verdict | list[str] | Refusal:
    try:
        if task.file is not None:
            board.begin("running the file", _LOADING_SECONDS)
            given = reductions_in(run_file(*task.file))
            board.begin("")
            if not task.name:
                return [each.name for each in given]
        if task.is_claim():
            from reductions.papers.claim import all_claims

            return all_claims()[task.name].run(task.deep, task.seed)
        own = task.position is not None
        return _reduction(given[task.position or 0] if own else all_reductions()[task.name], task)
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
    return judging.searched(reduction, effort, task.seed, earlier, own)
