"""Solvers that are programs on the PATH, at their default settings. Each file holds one PROGRAM."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cache

from reductions.campaign.adapters import Reply, Tolerance
from reductions.campaign.outputs import parse_output
from reductions.core.registry import load_all

# By the SAT, PB and MaxSAT competitions' rules, or plain success. 3 is our own "undecided", and
# clasp adds 1 when it is interrupted.
COMPETITION = {"yes": (0, 10, 11, 30), "no": (0, 20), "unknown": (0, 1, 3)}
ALWAYS_ZERO = {"yes": (0,), "no": (0,), "unknown": (0,)}


def _competition_lines(output: str, result: str, given: str) -> Reply | None:
    return parse_output(f"{output}\n{result}")


@dataclass(frozen=True)
class Executable:
    """In `command`, {} is the instance's file. The program may write {result} and {proof}."""

    command: tuple[str, ...]
    formats: tuple[str, ...]  # in order of preference
    # From its output, its result file and the instance's file. None if they hold no clear answer.
    read: Callable[[str, str, str], Reply | None] = _competition_lines
    statuses: Mapping[str, Collection[int]] = field(default_factory=lambda: COMPETITION)
    tolerance: Tolerance = field(default_factory=Tolerance)
    rewrite: Callable[[str], str] = str  # our export, in the program's dialect
    version_option: str = ""


@cache
def all_programs() -> dict[str, Executable]:
    return {module.__name__.rpartition(".")[2]: module.PROGRAM for module in load_all(__name__)}
