"""GLPK's glpsol. It takes LP files only, since it refuses an MPS file that maximises."""

import re

from reductions.campaign.adapters import Reply, Tolerance
from reductions.campaign.programs import ALWAYS_ZERO, Executable


def rewrite(text: str) -> str:
    """It refuses a constant in the objective, which moves no optimal point."""
    return re.sub(r" [-+] \d+(?=\nSubject To)", "", text, count=1)


def read(output: str, result: str, given: str) -> Reply | None:
    """The result numbers the columns as the file first names them, and our objective has all."""
    status = re.search(r"^c Status: +(.*)", result, re.MULTILINE)
    if status is None:
        return None
    if re.search("HAS NO (PRIMAL |INTEGER )?FEASIBLE SOLUTION", output) or "EMPTY" in status[1]:
        return Reply("no")
    if status[1] not in ("OPTIMAL", "INTEGER OPTIMAL"):
        return Reply("unknown", note=status[1].lower())
    names = dict.fromkeys(re.findall(r"\b[xywb]\d*\b", given.partition(" obj:")[2]))
    values = re.findall(r"^j \d+ (?:[a-z] )?(\S+)", result, re.MULTILINE)
    return Reply("yes", dict(zip(names, map(float, values), strict=False)), optimal=True)


PROGRAM = Executable(
    ("glpsol", "--lp", "{}", "--write", "{result}"),
    ("lp",),
    read,
    ALWAYS_ZERO,
    Tolerance(1e-7, 1e-5, relative=True, digits=15, gap=1e-7),
    rewrite,
    "--version",
)
