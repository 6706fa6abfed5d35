"""`stress`: run a campaign, or resume one."""

import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from functools import partial
from pathlib import Path
from typing import Any

from exact import limits
from exact.budget import Undecided
from exact.errors import InputError, at
from reductions.campaign import shrinking, solvers, summary
from reductions.campaign.bug_reports import write_bug_report
from reductions.campaign.generators import MIXTURES
from reductions.campaign.journal import (
    Record,
    default_folder,
    folder_name,
    holds_a_campaign,
    open_journal,
)
from reductions.campaign.judging import FAILURES, Bench, Judgement, not_run
from reductions.campaign.plans import MIXTURE_COUNT, Plan, Request, file_format
from reductions.campaign.truth import own_budget
from reductions.core.files import PathLike, read_text
from reductions.formats.instances import load
from reductions.formats.recognition import ending_of
from reductions.problems.learning.serm import Serm
from reductions.shapes.validation import whole
from reductions.workers.pool import parallel_map

Named = str | Callable[..., Any]


@dataclass
class Campaign:
    records: list[Record] = field(repr=False)
    out: str | None = None
    resumed: int = 0  # runs that the folder held already
    bugs: list[str] = field(default_factory=list)
    against: "Campaign | None" = None  # the second solver's, on the same cases

    @property
    def counts(self) -> dict[str, int]:
        return summary.counts(self.records)

    @property
    def differences(self) -> list[Record]:
        """The cases on which the second solver has another outcome."""
        return [
            {"index": mine["index"], "outcome": mine["outcome"], "against": theirs["outcome"]}
            for mine, theirs in zip(self.records, (self.against or self).records, strict=True)
            if mine["outcome"] != theirs["outcome"]
        ]

    def to_json(self) -> dict[str, Any]:
        data = {
            "counts": self.counts,
            "within_tolerance": sum(bool(record["within_tolerance"]) for record in self.records),
            "checked": summary.checked(self.records),
            "seconds": summary.seconds(self.records),
            "out": self.out,
            "resumed": self.resumed,
            "bugs": self.bugs,
        }
        if self.against is not None:
            data |= {"against": self.against.to_json(), "differences": self.differences}
        return data


def stress(
    solver: Named | None = None,
    *,
    command: str | None = None,
    tolerance: float | None = None,
    against: Named | None = None,
    family: str | None = None,
    via: str | None = None,
    count: int | None = None,
    sizes: Sequence[int] | None = None,
    bits: Sequence[int] | None = None,
    changes: Sequence[str] | None = None,
    timeout: float = 10,
    memory: int = 4096,
    format: str | None = None,
    out: PathLike | None = None,
    shrink: int | None = None,
    replay: PathLike | None = None,
    seed: int | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> Campaign:
    """Run a solver on `count` instances, YES and NO in turn, and judge each answer.

    `solver` is a solver's name, or a function from an instance to "yes", "no" or "unknown", or to
    (answer, solution). `against` is a second one, or a command. `memory` is in MiB. `shrink`
    failures become bug reports; by default, one of each kind. docs/stress.md has the defaults.
    """
    options = {
        "family": family,
        "via": via,
        "against": against,
        "count": count,
        "sizes": sizes,
        "bits": bits,
        "changes": changes,
        # A replay does run with seed 0 in one process, so these ask for nothing that it ignores.
        "seed": seed or None,
        "jobs": None if jobs == 1 else jobs,
        "scheduler": scheduler,
    }
    given = [name for name, value in options.items() if value is not None]
    count = None if count is None else whole(count, "the count", None)
    shrink = None if shrink is None else whole(shrink, "--shrink", None)
    memory = whole(memory, "the memory", None)
    against_command = isinstance(against, str) and not solvers.is_named(against)
    chosen = solvers.choose(solver, command, None if against_command and solver else tolerance)
    too_few = (count is not None and count < 1) or (shrink is not None and shrink < 0)
    if not 0 < timeout < math.inf or memory < 1 or too_few:
        raise InputError("the count, timeout and memory must be positive, and --shrink at least 0")
    if replay is not None:
        if given:
            raise InputError(f"--{given[0]} has no effect with --replay, which runs one instance")
        if out is not None and not shrink:
            raise InputError("--out has no effect with --replay, unless --shrink is given")
        return _replay(Bench(chosen, format or "", timeout, memory << 20), replay, shrink, out)
    request = Request(chosen, family, sizes, bits, changes, via, seed, format, timeout, memory)
    plan, folder = request.plan(out)
    count = count or (MIXTURE_COUNT if plan.sweep.family in MIXTURES else 20)
    limits.at_most(limits.VARIABLES, count, "the count")
    rival = None if against is None else _rival(plan, against, tolerance)
    for each in filter(None, (plan, rival)):
        each.try_out(count)
    if not holds_a_campaign(folder):  # the command that began a campaign always resumes it
        plan.sweep.refuse_unused(given, count)
    run = partial(_run, count=count, shrink=shrink, jobs=jobs, scheduler=scheduler)
    campaign = run(plan, folder)
    if rival is not None:
        campaign.against = run(rival, folder / "against" / folder_name(rival.settings()))
    return campaign


def _rival(plan: Plan, against: Named, tolerance: float | None) -> Plan:
    """It gets the same file too, unless it cannot read that format."""
    with at("--against"):
        if callable(against) or solvers.is_named(against):
            other = solvers.choose(against, None)
        else:
            other = solvers.choose(None, against, tolerance)
    formats = other.interface.formats
    kind = plan.bench.kind if plan.bench.kind in formats else formats[0]
    return Plan(replace(plan.bench, solver=other, kind=kind), plan.sweep)


def _play(plan: Plan, index: int) -> Record:
    case = plan.sweep.case(index)
    try:
        with at(case.family), own_budget(plan.bench.seconds):
            problem, truth = case.draw()
    except Undecided as error:
        verdict = not_run(error)
    else:
        verdict = plan.bench.judge(problem, truth)
    facts = {"index": index, "family": case.family, "size": case.size, "bits": case.bits}
    return {**facts, "change": case.change, **asdict(verdict)}


def _run(
    plan: Plan,
    folder: Path,
    count: int,
    shrink: int | None,
    jobs: int | None,
    scheduler: str | None,
) -> Campaign:
    settings = plan.settings()
    with open_journal(folder, settings) as journal:
        missing = [index for index in range(count) if index not in journal.records]
        for _, record in parallel_map(partial(_play, plan), missing, jobs, scheduler):
            journal.append(record)
        records = [journal.records[index] for index in range(count)]
        campaign = Campaign(records, str(folder), count - len(missing))
        for record in _to_report(records, shrink):
            campaign.bugs.append(str(place := folder / "bugs" / f"case-{record['index']}"))
            if not (place / "README.txt").exists():
                known = (each.name for each in fields(Judgement) if each.name in record)
                first = Judgement(**{name: record[name] for name in known})
                shrunk = shrinking.shrink_case(plan.bench, plan.sweep.case(record["index"]), first)
                write_bug_report(place, plan.bench, shrunk)
        summary.write_summaries(
            folder, settings, [journal.records[i] for i in sorted(journal.records)]
        )
    return campaign


def _to_report(records: list[Record], wanted: int | None) -> list[Record]:
    """One failure of each kind comes first, and errors beyond tolerance before those within it."""
    failures = [record for record in records if record["outcome"] in FAILURES]
    failures.sort(key=lambda record: bool(record["within_tolerance"]))
    firsts: dict[str, Record] = {}
    for record in failures:
        firsts.setdefault(record.get("cause", "answer"), record)
    chosen = list(firsts.values())
    if wanted is None:
        return chosen
    return (chosen + [record for record in failures if record not in chosen])[:wanted]


def _replay(bench: Bench, path: PathLike, shrink: int | None, out: PathLike | None) -> Campaign:
    """A file in the solver's own format is run as it is."""
    problem, ending = load(path), ending_of(path).removeprefix(".")
    problem.origin.clear()
    readable = ending != "json" and ending in bench.solver.interface.formats
    wanted = bench.kind or (ending if readable else None)
    bench.kind = file_format(bench.solver, wanted, not isinstance(problem, Serm))
    original = read_text(path) if readable and bench.kind == ending else None
    bench.export(problem)
    verdict = bench.judge(problem, original=original)
    failing = (*FAILURES, "timeout")
    # Shrinking works on our export. Its solution can be checked too, since the names are ours.
    unchecked = verdict.answer == "yes" and not verdict.checked
    if original is not None and (unchecked or (shrink and verdict.outcome in failing)):
        anew = bench.judge(problem, only=verdict.answer)
        if anew.outcome in failing or (verdict.outcome not in failing and anew.checked):
            verdict, original = anew, None
    campaign = Campaign([{"index": 0, "size": 0, "bits": 0, **asdict(verdict)}])
    if shrink and verdict.outcome in failing:
        folder = default_folder({"replay": str(path)}) if out is None else Path(out)
        taken = len(list(folder.glob("bugs/case-*")))
        place = next(p for n in range(taken + 1) if not (p := folder / f"bugs/case-{n}").exists())
        shrunk = shrinking.Shrunk(problem, verdict)
        if original is None:
            shrunk = shrinking.shrink(bench, shrunk, shrinking.PATIENT)
        write_bug_report(place, bench, shrunk, original)
        campaign.out, campaign.bugs = str(folder), [str(place)]
    return campaign
