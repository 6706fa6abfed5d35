"""From the options of `stress` to a campaign's settings and folder."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from exact.budget import Undecided
from exact.errors import InputError, at
from reductions.campaign.cases import CHANGES, EDITION, SAMPLES, Sweep
from reductions.campaign.generators import is_users
from reductions.campaign.journal import Record, default_folder, stored_edition
from reductions.campaign.judging import Bench
from reductions.campaign.solvers import Solver
from reductions.campaign.truth import own_budget
from reductions.core.files import PathLike, read_text
from reductions.shapes.validation import listed, whole, wholes

MIXTURE_COUNT = 200
_MIXTURE_BITS = {"mixed-clauses": (4, 8), "mixed-rows": (6, 20, 26)}


def file_format(solver: Solver, wanted: str | None, discrete: bool) -> str:
    formats = solver.interface.formats
    usual = formats[0] if not solver.is_command else "cnf" if discrete else "smt2"
    kind = (wanted or "").removeprefix(".") or usual
    if kind not in formats:
        raise InputError(f"{solver.name} takes the formats {', '.join(formats)}, not {kind}")
    return kind


@dataclass
class Plan:
    bench: Bench
    sweep: Sweep

    def settings(self) -> Record:
        """The first edition's keys keep their order, since a default folder is named by them."""
        bench, solver, sweep = self.bench, self.bench.solver, asdict(self.sweep)
        edition, via, code = (sweep.pop(key) for key in ("edition", "via", "code"))
        settings = {"solver": solver.name, "version": solver.version, **sweep}
        settings |= {"file format": bench.kind, "timeout": float(bench.seconds)}
        settings["memory"] = bench.memory >> 20
        if edition > 1:
            settings |= {"edition": edition, "via": via, "program": solver.fingerprint}
            settings["generator"] = code and hashlib.sha256(code.encode()).hexdigest()[:16]
            settings["tolerance"] = solver.interface.tolerance.rows
        return settings

    def try_out(self, count: int) -> None:
        """Settings that cannot work are refused before anything is written."""
        cells = len(self.sweep.sizes) * len(self.sweep.bits)
        with at(self.sweep.family):
            for index in range(min(count, 2 * cells)):
                with suppress(Undecided), own_budget(self.bench.seconds):
                    case = self.sweep.case(index)
                    problem = case.sketch() if index else case.draw()[0]
                    if index == 0:
                        self.bench.export(problem)


@dataclass
class Request:
    """The options that choose the cases. None asks for the default."""

    solver: Solver
    family: str | None
    sizes: Sequence[int] | None
    bits: Sequence[int] | None
    changes: Sequence[str] | None
    via: str | None
    seed: int | None
    format: str | None
    timeout: float
    memory: int

    def plan(self, out: PathLike | None) -> tuple[Plan, Path]:
        """A stored campaign goes on with the defaults and the cases that it began with."""
        if out is not None:
            edition = stored_edition(Path(out)) or EDITION
            if edition == 1 and (self.via or "--tolerance" in self.solver.option):
                raise InputError(f"{out}: it holds a campaign with other options")
            return self._plan(edition), Path(out)
        if not self.via and "--tolerance" not in self.solver.option:
            with suppress(InputError):  # these options did not exist then
                first = self._plan(1)
                if stored_edition(folder := default_folder(first.settings())) == 1:
                    return first, folder
        plan = self._plan(EDITION)
        return plan, default_folder(plan.settings())

    def _default_family(self, edition: int) -> str:
        if self.via:
            return "3-sat"
        if self.solver.adapter is not None:
            return self.solver.adapter.family
        kind = file_format(self.solver, self.format, discrete=False)
        if edition == 1:
            return "partition" if kind in ("cnf", "wcnf", "opb") else "thm15"
        if kind in ("smt2", "json"):
            return "thm15"
        return "mixed-clauses" if kind in ("cnf", "wcnf") else "mixed-rows"

    def _plan(self, edition: int) -> Plan:
        family = self.family or self._default_family(edition)
        sizes = (4, 9, 14) if family in _MIXTURE_BITS else (4, 9)
        bits = _MIXTURE_BITS.get(family, (12,))
        sweep = Sweep(
            family,
            sizes if self.sizes is None else tuple(wholes(self.sizes, "sizes", None)),
            bits if self.bits is None else tuple(wholes(self.bits, "bits", None)),
            tuple(CHANGES if self.changes is None else listed(self.changes, "changes")),
            whole(self.seed or 0, "the seed", None),
            edition,
            self.via or "",
            read_text(family.rpartition("::")[0]) if is_users(family) else "",
        )
        discrete = family not in SAMPLES and "serm" not in (family, self.via)
        kind = file_format(self.solver, self.format, discrete)
        return Plan(Bench(self.solver, kind, self.timeout, self.memory << 20), sweep)
