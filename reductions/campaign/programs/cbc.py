"""CBC. It takes LP files only, since version 2.10 ignores an MPS file's wish to maximise."""

import re

from reductions.campaign.adapters import Reply, Tolerance
from reductions.campaign.programs import ALWAYS_ZERO, Executable


def read(output: str, result: str, given: str) -> Reply | None:
    """A status line, and then the number, name and value of each variable that is not 0."""
    status = result.partition(" - ")[0].lower()
    if status in ("infeasible", "integer infeasible"):
        return Reply("no")
    if status != "optimal":
        return Reply("unknown", note=status[:200]) if status else None
    columns = re.findall(r"^(?:\*\*)? *\d+ +(\S+) +(\S+)", result, re.MULTILINE)
    return Reply("yes", {name: float(value) for name, value in columns}, optimal=True)


PROGRAM = Executable(
    ("cbc", "{}", "solve", "solution", "{result}"),
    ("lp",),
    read,
    ALWAYS_ZERO,
    Tolerance(1e-7, 1e-7, digits=8),
    version_option="-quit",
)
