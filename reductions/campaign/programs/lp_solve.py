"""lp_solve. It takes MPS files only, since its LP format is not the usual one."""

import re

from reductions.campaign.adapters import Reply, Tolerance
from reductions.campaign.programs import Executable

# Its exit status is what its solve() returns. These are: suboptimal, unbounded, degenerate,
# numerical failure, time-out and loss of accuracy.
_GAVE_UP = (1, 3, 4, 5, 7, 25)


def read(output: str, result: str, given: str) -> Reply | None:
    if "This problem is infeasible" in output:
        return Reply("no")
    if gave_up := re.search("(?i).*(unbounded|sub-?optimal|failed|timeout|accuracy).*", output):
        return Reply("unknown", note=gave_up[0][:200])
    _, found, table = output.partition("Actual values of the variables:")
    columns = re.findall(r"^(\S+) +(\S+)$", table, re.MULTILINE)
    return Reply("yes", {v: float(x) for v, x in columns}, optimal=True) if found else None


PROGRAM = Executable(
    ("lp_solve", "-fmps", "{}", "-S2"),
    ("mps",),
    read,
    {"yes": (0,), "no": (2,), "unknown": _GAVE_UP},
    Tolerance(1e-10, 1e-7, digits=6, gap=1e-9),
    version_option="-h",
)
