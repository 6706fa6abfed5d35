"""`stress`: run a campaign, or resume one."""

import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, fields
from functools import partial
from pathlib import Path
from typing import Any

from exact import limits
from exact.errors import InputError, at
from reductions.campaign import bug_reports, summary
from reductions.campaign.cases import CHANGES, DISCRETE, Sweep
from reductions.campaign.journal import Record, default_folder, holds_a_campaign, open_journal
from reductions.campaign.judging import Bench, Judgement
from reductions.campaign.solvers import Solver, choose
from reductions.core.files import PathLike
from reductions.formats.instances import load
from reductions.problems.learning.serm import Serm
from reductions.shapes.validation import listed, whole, wholes
from reductions.workers.pool import parallel_map


@dataclass
class Campaign:
    records: list[Record] = field(repr=False)
    out: str | None = None
    resumed: int = 0  # runs that the folder held already
    bugs: list[str] = field(default_factory=list)

    @property
    def counts(self) -> dict[str, int]:
        return summary.counts(self.records)

    def to_json(self) -> dict[str, Any]:
        close = sum(bool(record["within_tolerance"]) for record in self.records)
        return {
            "counts": self.counts,
            "within_tolerance": close,
            "out": self.out,
            "resumed": self.resumed,
            "bugs": self.bugs,
        }


def _format(solver: Solver, wanted: str | None, discrete: bool) -> str:
    kind = (wanted or "").removeprefix(".") or (
        solver.formats[0] if solver.adapter else "cnf" if discrete else "smt2"
    )
    if kind not in solver.formats:
        raise InputError(f"{solver.name} takes the formats {', '.join(solver.formats)}, not {kind}")
    return kind


def _play(bench: Bench, sweep: Sweep, index: int) -> Record:
    case = sweep.case(index)
    verdict = bench.judge(case.build(case.numbers()))
    if verdict.truth not in ("", case.planted):
        raise RuntimeError(
            f"the generator planted {case.planted} in {case}, but it is {verdict.truth}"
        )
    return {
        "index": index,
        "size": case.size,
        "bits": case.bits,
        "change": case.change,
        **asdict(verdict),
    }


def stress(
    solver: str | Callable[..., Any] | None = None,
    *,
    command: str | None = None,
    family: str | None = None,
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

    `solver` is an adapter's name, or a function from an instance to "yes", "no" or "unknown", or to
    (answer, solution). `memory` is in MiB. The first `shrink` wrong answers become bug reports.
    The defaults are 20 instances, sizes 4 and 9, 12 bits, every change, and one bug report.
    """
    options = {
        "family": family,
        "count": count,
        "sizes": sizes,
        "bits": bits,
        "changes": changes,
        "out": out,
        "shrink": shrink,
        # A replay does run with seed 0 in one process, so these ask for nothing that it ignores.
        "seed": seed or None,
        "jobs": None if jobs == 1 else jobs,
        "scheduler": scheduler,
    }
    given = [name for name, value in options.items() if value is not None]
    count = 20 if count is None else whole(count, "the count", None)
    shrink = 1 if shrink is None else whole(shrink, "--shrink", None)
    memory = whole(memory, "the memory", None)
    chosen = choose(solver, command)
    if not 0 < timeout < math.inf or memory < 1 or count < 1 or shrink < 0:
        raise InputError("the count, timeout and memory must be positive, and --shrink at least 0")
    limits.at_most(limits.VARIABLES, count, "the count")
    if replay is not None:
        if given:
            raise InputError(f"--{given[0]} has no effect with --replay, which runs one instance")
        problem = load(replay)
        problem.origin.clear()
        bench = Bench(
            chosen, _format(chosen, format, not isinstance(problem, Serm)), timeout, memory << 20
        )
        bench.export(problem)
        return Campaign([{"index": 0, "size": 0, "bits": 0, **asdict(bench.judge(problem))}])
    boolean = (format or "").removeprefix(".") in ("cnf", "wcnf", "opb")
    family = family or (
        chosen.adapter.family if chosen.adapter else "partition" if boolean else "thm15"
    )
    sweep = Sweep(
        family,
        (4, 9) if sizes is None else tuple(wholes(sizes, "sizes", None)),
        (12,) if bits is None else tuple(wholes(bits, "bits", None)),
        tuple(CHANGES if changes is None else listed(changes, "changes")),
        whole(seed or 0, "the seed", None),
    )
    bench = Bench(chosen, _format(chosen, format, family in DISCRETE), timeout, memory << 20)
    with at(family):  # settings that cannot work are refused before anything is written
        cells = len(sweep.sizes) * len(sweep.bits)
        cases = [sweep.case(index) for index in range(min(count, 2 * cells))]
        problems = [case.build(case.numbers()) for case in cases]
        bench.export(problems[0])
    settings = {"solver": chosen.name, "version": chosen.version, **asdict(sweep)}
    settings |= {"file format": bench.kind, "timeout": float(timeout), "memory": memory}
    folder = default_folder(settings) if out is None else Path(out)
    if not holds_a_campaign(folder):  # the command that began a campaign always resumes it
        sweep.refuse_unused(given, count)
    with open_journal(folder, settings) as journal:
        missing = [index for index in range(count) if index not in journal.records]
        for _, record in parallel_map(partial(_play, bench, sweep), missing, jobs, scheduler):
            journal.append(record)
        records = [journal.records[index] for index in range(count)]
        campaign = Campaign(records, str(folder), count - len(missing))
        wrong = [record for record in records if record["outcome"] == "wrong"]
        for record in sorted(wrong, key=lambda record: record["within_tolerance"])[:shrink]:
            campaign.bugs.append(str(place := folder / "bugs" / f"case-{record['index']}"))
            if not (place / "README.txt").exists():
                first = Judgement(**{each.name: record[each.name] for each in fields(Judgement)})
                bug_reports.write_bug_report(
                    place, bench, *bug_reports.shrink(bench, sweep.case(record["index"]), first)
                )
        summary.write_summaries(
            folder, settings, [journal.records[i] for i in sorted(journal.records)]
        )
    return campaign
