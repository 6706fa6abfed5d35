"""`verify`: claims, built-in reductions and users' own."""

import os
import shlex
import sys
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from exact.budget import Undecided
from exact.errors import InputError, quoted
from reductions.builtin import REDUCTIONS
from reductions.core.reduction import Reduction, reductions_in
from reductions.core.user_files import run_file
from reductions.core.workers import parallel_map
from reductions.formats import documents, instances
from reductions.formats.files import PathLike, read_text
from reductions.verifier import findings, hash_order
from reductions.verifier.search import DEEP, USUAL, Search
from reductions.verifier.trial import examine
from reductions.verifier.verdict import Verdict

Target = PathLike | Reduction[Any, Any]


@dataclass
class _Task:
    target: str  # as the command line names it
    deep: bool
    seed: int
    replay: Any
    given: Reduction[Any, Any] | None = None
    file: tuple[str, str, int] | None = None  # the path, its text, and which of its reductions


def _tasks(target: Target, settings: tuple[bool, int, Any]) -> list[_Task]:
    if isinstance(target, Reduction):
        return [_Task(target.name, *settings, given=target)]
    name = os.fspath(target)
    path, _, wanted = name.rpartition("::") if "::" in name else (name, "", "")
    if path.endswith(".py"):
        text = read_text(path)
        found = enumerate(reductions_in(run_file(path, text)))
        tasks = [
            _Task(f"{path}::{each.name}", *settings, file=(path, text, i))
            for i, each in found
            if wanted in ("", each.name)
        ]
        if not tasks:
            raise InputError(f"{path}: it has no function {wanted and wanted + ' '}with @reduction")
        return tasks
    if name in REDUCTIONS:
        return [_Task(name, *settings)]
    from reductions.papers.claim import all_claims

    # A prefix ends at a dot, so thm1 is not thm15.
    names = [key for key in all_claims() if f"{key}.".startswith(name.rstrip(".") + ".")]
    if not names:
        raise InputError(
            f"{quoted(name)} is no claim, reduction or .py file; see `reductions list`"
        )
    return [_Task(key, *settings) for key in names]


def _run(task: _Task) -> Verdict:
    reduction = task.given or REDUCTIONS.get(task.target)
    if task.file is not None:
        reduction = reductions_in(run_file(*task.file[:2]))[task.file[2]]
    if reduction is None:
        from reductions.papers.claim import all_claims

        verdict = all_claims()[task.target].run(task.deep, task.seed)
    else:
        with redirect_stdout(sys.stderr):  # a user's prints must not mix with the results
            verdict = _verify_reduction(reduction, task)
    options = ["--deep"] * task.deep + [f"--seed={task.seed}"] * bool(task.seed)
    verdict.command = shlex.join(["reductions", "verify", task.target, *options])
    return verdict


def _verify_reduction(reduction: Reduction[Any, Any], task: _Task) -> Verdict:
    heading = f"{reduction.source.name} → {reduction.target.name}."
    verdict = Verdict(
        reduction.name, statement=f"{heading} {' '.join((reduction.__doc__ or '').split())}".strip()
    )
    if task.replay is not None:
        source = instances.from_json(task.replay, {reduction.source.name: reduction.source})
        if not isinstance(source, reduction.source):
            raise InputError(
                f"{reduction.name} starts from {reduction.source.name}, not {source.name}"
            )
        trial = examine(reduction, source, builds=12)
        with suppress(Undecided):
            trial = trial if trial.failure else hash_order.differing(reduction, [source]) or trial
        if trial.failure:
            findings.record(verdict, trial)
        elif trial.answer in ("yes", "no"):
            verdict.verdict = "holds"
            verdict.add("sampled", "the replayed instance alone")
        return verdict
    search = Search(reduction, verdict, DEEP if task.deep else USUAL, task.seed)
    if found := search.run(fresh_interpreters=task.target not in REDUCTIONS):
        findings.record(verdict, found)
    elif search.seen["yes"] and search.seen["no"]:
        verdict.verdict = "holds"
    elif not search.seen.total():
        verdict.notes.append(f"{reduction.source.name} gave no cases; it needs small_cases(size)")
    else:
        verdict.notes.append(
            "it takes both YES and NO instances to test a reduction, and not both were seen"
        )
    return verdict


def verify(
    *targets: Target,
    deep: bool = False,
    seed: int = 0,
    jobs: int | None = 1,
    scheduler: str | None = None,
    out: PathLike | None = None,
    replay: PathLike | None = None,
) -> list[Verdict]:
    """A target is a claim's id or its prefix, a built-in reduction's name, a .py file, or a
    function with @reduction. With none, everything built in.

    Counterexamples to reductions are saved under `out`. `replay` tries one saved instance only.
    """
    if not targets:
        from reductions.papers.claim import all_claims

        targets = (*all_claims(), *REDUCTIONS)
    settings = deep, seed, None if replay is None else documents.read(replay)
    every = [task for target in targets for task in _tasks(target, settings)]
    tasks = list({(task.target, task.file, id(task.given)): task for task in every}.values())
    if replay is not None and not all(t.given or t.file or t.target in REDUCTIONS for t in tasks):
        raise InputError("--replay goes with a reduction, not a claim")
    verdicts = dict(parallel_map(_run, tasks, jobs, scheduler))
    for i, task in enumerate(tasks):
        if verdicts[i].failure and out is not None and replay is None:
            findings.save(verdicts[i], task.target, Path(out))
    return [verdicts[i] for i in range(len(tasks))]


def assert_reduction(
    reduction: Reduction[Any, Any], *, deep: bool = False, seed: int = 0
) -> Verdict:
    """For pytest: fail with the shrunk counterexample, unless the reduction holds."""
    __tracebackhide__ = True
    (verdict,) = verify(reduction, deep=deep, seed=seed)
    if verdict.verdict == "refuted":
        shown = documents.text_of(verdict.counterexample)
        raise AssertionError(f"{verdict.id}: {verdict.failure}: {verdict.explanation}\n{shown}")
    if verdict.verdict != "holds":
        raise AssertionError(f"{verdict.id}: unknown: {'; '.join(verdict.notes)}")
    return verdict
