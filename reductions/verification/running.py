"""`verify`: claims, built-in reductions and users' own."""

import math
import os
import shlex
from collections import Counter
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeAlias

from exact.errors import InputError, quoted
from reductions.builtin import all_reductions
from reductions.core import documents
from reductions.core.files import PathLike, read_text
from reductions.core.reduction import AnyReduction, Reduction
from reductions.gadgets.gadget import Gadget
from reductions.verification.tasks import File, Refusal, Subject, Task, perform
from reductions.verifier import findings
from reductions.verifier.verdict import Verdict
from reductions.workers.pool import Pool
from reductions.workers.worker import Stopped

Target: TypeAlias = PathLike | Subject
Workers: TypeAlias = Pool[Task, Verdict | list[str] | Refusal]


def verify(
    *targets: Target,
    deep: bool = False,
    seed: int = 0,
    jobs: int | None = 1,
    scheduler: str | None = None,
    out: PathLike | None = None,
    replay: PathLike | None = None,
    time: float | None = None,
) -> list[Verdict]:
    """A target is a claim's id or its prefix, a built-in reduction's name, a .py file, a folder of
    those, a saved gadget, a reduction or a Gadget. With none, everything built in.

    Counterexamples to reductions are saved under `out`, and those already there are tried first.
    `replay` tries one saved instance only. `time` searches on for that many seconds.
    """
    if time is not None and not 0 < time < math.inf:
        raise InputError("--time must be a positive number of seconds")
    if replay is not None and (deep or seed or time):
        option = "deep" if deep else "seed" if seed else "time"
        raise InputError(f"--{option} has no effect with --replay, which tries one instance")
    given = list(
        {id(each): each for each in targets if isinstance(each, Reduction | Gadget)}.values()
    )
    template = Task(deep=deep, seed=seed, replay=None if replay is None else documents.read(replay))
    with Pool(partial(perform, given), jobs, scheduler, Task.group) as pool:
        run = _Run(pool, template, given)
        run.plan(targets or _everything())
        if all(task.is_claim() for task in run.tasks.values()) and time is not None:
            raise InputError("--time goes with a reduction, not a claim")
        if any(task.is_claim() for task in run.tasks.values()) and replay is not None:
            raise InputError("--replay goes with a reduction, not a claim")
        if out is not None:
            for task in run.tasks.values():
                task.earlier = findings.saved_before(task.name, Path(out))
        run.verify()
        if time is not None:
            run.keep_going(time)
    for row, task in run.tasks.items():
        if (
            run.rows[row].failure
            and run.rows[row].seen is not None
            and out is not None
            and replay is None
        ):
            findings.save(run.rows[row], task.target, Path(out))
    return run.rows


def input_files(targets: tuple[Target, ...]) -> list[str]:
    """The user's files that `verify` will read."""
    names = (os.fspath(each) for each in targets if not isinstance(each, Reduction | Gadget))
    return [path for name in names for path, _ in _files(name)]


def _files(name: str) -> list[tuple[str, str]]:
    """Each path, with the one reduction that is wanted from it, if any."""
    path, _, wanted = name.rpartition("::") if "::" in name else (name, "", "")
    if os.path.isdir(name) and not _built_in(name):
        found = sorted(Path(name).rglob("*.py"))
        hidden = {p for p in found if any(part[0] == "." for part in p.relative_to(name).parts)}
        return [(str(path), "") for path in found if path not in hidden]
    return [(path, wanted)] if path.endswith((".py", ".json")) else []


def _everything() -> tuple[str, ...]:
    from reductions.papers.claim import all_claims

    return (*all_claims(), *all_reductions())


def _built_in(name: str) -> list[str]:
    if name in all_reductions():
        return [name]
    if "/" in name or name == ".":
        return []
    from reductions.papers.claim import all_claims

    # A prefix ends at a dot, so thm1 is not thm15.
    return [key for key in all_claims() if f"{key}.".startswith(name.rstrip(".") + ".")]


class _Run:
    def __init__(self, pool: Workers, template: Task, given: list[Subject]) -> None:
        self.pool, self.template, self.given = pool, template, given
        self.rows: list[Verdict] = []
        self.tasks: dict[int, Task] = {}  # by row
        self._in_folders: set[str] = set()
        self._planned: set[tuple[str, int | None]] = set()

    def plan(self, targets: tuple[Target, ...]) -> None:
        for target in targets:
            if isinstance(target, Reduction | Gadget):
                position = [id(each) for each in self.given].index(id(target))
                self._add(replace(self.template, name=target.name, position=position))
            elif files := _files(name := os.fspath(target)):
                if os.path.isdir(name):
                    self._in_folders.update(path for path, _ in files)
                self._plan_files(files)
            elif names := _built_in(name):
                for each in names:
                    self._add(replace(self.template, name=each))
            elif os.path.isdir(name):
                raise InputError(f"{name}: this folder has no .py file")
            else:
                known = "is no claim, reduction, .py file or folder; see `reductions list`"
                raise InputError(f"{quoted(name)} {known}")

    def _add(self, task: Task) -> None:
        if (task.target, task.position) not in self._planned:
            self._planned.add((task.target, task.position))
            self.tasks[len(self.rows)] = task
            self.rows.append(Verdict(task.name))

    def _plan_files(self, paths: list[tuple[str, str]]) -> None:
        files: dict[str, File] = {}
        found: dict[str, object] = {}
        for path, _ in paths:
            try:
                files[path] = File(path, read_text(path))
            except InputError as error:
                found[path] = Refusal(str(error))
        listings = [replace(self.template, file=file) for file in files.values()]
        found |= {list(files)[i]: names for i, names in self.pool.map(listings)}
        for path, wanted in paths:
            names = found[path]
            if isinstance(names, Stopped):
                names = Refusal(f"{path}: {names.cause}")
            elif isinstance(names, list) and not any(wanted in ("", name) for name in names):
                named = f" named {wanted}" if wanted else ""
                names = Refusal(f"{path}: it has no gadget or function with @reduction{named}")
            if isinstance(names, Refusal):
                self.rows.append(self._refused(Path(path).stem, path, names))
                continue
            assert isinstance(names, list)
            for position, name in enumerate(names):
                if wanted in ("", name):
                    self._add(
                        replace(self.template, name=name, file=files[path], position=position)
                    )

    def _refused(self, name: str, path: str | None, refusal: Refusal) -> Verdict:
        if path not in self._in_folders:
            raise InputError(refusal.message)
        return Verdict(name, "error", explanation=refusal.message, file=path)

    def _verdict(self, task: Task, outcome: object) -> Verdict:
        path = task.file.path if task.file else None
        if isinstance(outcome, Refusal):
            return self._refused(task.name, path, outcome)
        if isinstance(outcome, Stopped):
            note = f"{outcome.cause}, on {outcome.input}" if outcome.input else outcome.cause
            outcome = Verdict(task.name, notes=[note])
        assert isinstance(outcome, Verdict)
        options = ["--deep"] if task.deep else []
        options += [f"--seed={self.template.seed}"] if self.template.seed else []
        if task.file or task.position is None:  # an object in memory has no command
            outcome.command = shlex.join(["reductions", "verify", task.target, *options])
        outcome.file = path
        return outcome

    def verify(self) -> None:
        rows = list(self.tasks)
        for i, outcome in self.pool.map(list(self.tasks.values())):
            self.rows[rows[i]] = self._verdict(self.tasks[rows[i]], outcome)

    def keep_going(self, seconds: float) -> None:
        """Every worker searches the same reduction, with a seed of its own."""
        rows = [i for i in self.tasks if self.rows[i].is_open_to_search()]
        for row in rows:
            task, verdict, seen = self.tasks[row], self.rows[row], Counter[str]()
            seeds = range(1000 * task.seed + 1, 1000 * task.seed + 1 + self.pool.width)
            shares = [replace(task, seed=seed, seconds=seconds / len(rows)) for seed in seeds]
            with closing(self.pool.map(shares)) as outcomes:
                for _, outcome in outcomes:
                    share = self._verdict(task, outcome)
                    if not share.is_open_to_search() or share.notes:
                        self.rows[row] = share
                        break
                    seen.update(share.seen)
                    verdict.unrun = min(
                        verdict.unrun, share.unrun, key=lambda lines: len(str(lines))
                    )
                    if share.verdict == "holds" and verdict.is_thin():
                        verdict.verdict = "holds"
                        verdict.notes.pop()
            more = f"{seen['yes']:,} YES and {seen['no']:,} NO trials more"
            verdict.add("sampled", f"{more}, in {seconds / len(rows):.3g} s; some may be repeats")


def assert_reduction(reduction: AnyReduction, *, deep: bool = False, seed: int = 0) -> Verdict:
    """For pytest: fail with the shrunk counterexample, unless the reduction holds."""
    __tracebackhide__ = True
    (verdict,) = verify(reduction, deep=deep, seed=seed)
    if verdict.verdict == "refuted":
        shown = documents.text_of(verdict.counterexample)
        raise AssertionError(f"{verdict.id}: {verdict.failure}: {verdict.explanation}\n{shown}")
    if verdict.verdict != "holds":
        raise AssertionError(f"{verdict.id}: unknown: {'; '.join(verdict.notes)}")
    return verdict
