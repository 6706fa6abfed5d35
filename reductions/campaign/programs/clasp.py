"""clasp."""

import re

from reductions.campaign.adapters import Reply
from reductions.campaign.outputs import parse_output
from reductions.campaign.programs import COMPETITION, Executable

_REFUSED = 65


def rewrite(text: str) -> str:
    """Version 3.3 cannot read the fields that the OPB header gained in 2024."""
    return re.sub(r" #equal= \d+ intsize= \d+", "", text, count=1)


def read(output: str, result: str, given: str) -> Reply | None:
    """Its weights have 32 bits. It refuses larger ones, which is a limit and no fault."""
    if "ERROR: (clasp)" not in output:
        return parse_output(output)
    rows = (re.findall(r"(?<![x\d])\d+", line) for line in given.splitlines())
    if any(sum(map(int, row)) >= 2**31 - 1 for row in rows):
        return Reply("unknown", note="its numbers have only 32 bits")
    return None


PROGRAM = Executable(
    ("clasp", "--quiet=1", "{}"),
    ("opb", "cnf"),
    read,
    {**COMPETITION, "unknown": (0, _REFUSED)},
    rewrite=rewrite,
    version_option="--version",
)
