"""Each solver at its default settings, on one thread.

An adapter reads the exported file, and calls `ready` when only the solving is left. Each file here
holds one, as ADAPTER.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from reductions.core.registry import load_all


@dataclass
class Reply:
    """`values` maps the exported variables to numbers or text, if the solver gave a solution."""

    answer: str
    values: dict[str, Any] | None = None
    witness: Any = None  # or else a solution of the instance, in its JSON form
    optimal: bool = False  # it says that no solution is better
    cost: int | None = None  # its last `o` line
    proof: bytes | None = None  # in DRAT
    closed: bool = True  # False if a list of literals lacks its final 0
    flaw: str = ""  # why the model is none, whatever the instance
    note: str = ""


@dataclass(frozen=True)
class Tolerance:
    """What a solver allows itself at its default settings."""

    rows: float = 0.0  # and bounds
    integrality: float = 0.0
    relative: bool = False  # on rows and bounds
    digits: int | None = None  # of a program that rounds the point that it prints
    gap: float = 0.0  # relative, on the optimum

    def __str__(self) -> str:
        if not self.rows and not self.integrality:
            return "0"
        kind = "relative" if self.relative else "absolute"
        return f"{self.rows:g} ({kind}) on rows and {self.integrality:g} on integrality"


@dataclass(frozen=True)
class Adapter:
    ask: Callable[..., Reply]
    package: str
    modules: tuple[str, ...]
    formats: tuple[str, ...]  # in order of preference
    family: str = "thm15"  # the default
    tolerance: Tolerance = Tolerance()


Ready = Callable[[], object]


@cache
def all_adapters() -> dict[str, Adapter]:
    return {module.__name__.rpartition(".")[2]: module.ADAPTER for module in load_all(__name__)}
