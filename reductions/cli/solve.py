"""solve, check and extract."""

import math
import time
from typing import Any

import click

from exact.errors import InputError, at
from reductions.cli import common
from reductions.cli.common import DONE, FINDING, UNDECIDED, option

_GRACE = 1.0  # seconds


@click.command()
@option("--certificate", metavar="OUT", help="Write a certificate for `check`.")
@option("--min-errors", is_flag=True, help="Find the least number of misclassified agents.")
@option("--timeout", default=math.inf, metavar="SECONDS", help="Then answer unknown.")
@option(
    "--route",
    default="auto",
    help="auto, thm14.1, thm14.2, general or branch; alg for representation.",
)
@common.reading
@common.as_json
def solve(
    file: str,
    certificate: str | None,
    min_errors: bool,
    timeout: float,
    route: str,
    as_json: bool,
    **reading: Any,
) -> int:
    """Decide an instance exactly.

    \b
    Examples:
      reductions solve hard.json --certificate proof.json
      reductions solve graph.col --problem coloring --k 4
      reductions solve table.csv --label class --reward 1/2 --min-errors
    """
    from reductions.cli.apart import apart, end_in
    from reductions.core import solving as deciding
    from reductions.formats import documents, files, instances

    files.check_output(certificate, file)
    if not timeout >= 0:
        raise InputError("--timeout must be a number of seconds, at least 0")
    deadline = time.monotonic() + timeout

    def work() -> tuple[dict[str, Any], str | None]:
        # The searches watch the clock themselves. This is for a step that overruns it.
        end_in(0 if min_errors else timeout + _GRACE)
        problem = instances.load(file, **reading)
        if problem.name == "representation":  # it too has a best solution so far to lose
            end_in(0)
        with at(file):
            left = max(deadline - time.monotonic(), 0)
            result = deciding.solve(problem, min_errors=min_errors, timeout=left, route=route)
        end_in(0)
        table = problem.origin.get("table", {}) if reading["label"] else {}
        proof = certificate and result.certificate
        return result.to_json() | table, documents.text_of(proof) if proof else None

    data, proof = apart(work) or ({"answer": "unknown", "reason": "time ran out"}, None)
    if certificate and proof:
        files.write(certificate, proof)
    common.report(data, as_json)
    return UNDECIDED if data["answer"] == "unknown" else DONE


@click.command()
@common.reading
@click.argument("certificate")
@common.as_json
def check(file: str, certificate: str, as_json: bool, **reading: Any) -> int:
    """Check a certificate against its instance, with no solver.

    Give the same reading options as to `solve`.

    \b
    Example:
      reductions check hard.json proof.json
    """
    from reductions.core import solving as deciding
    from reductions.formats import documents, instances

    problem, data = instances.load(file, **reading), documents.read(certificate)
    with at(certificate):
        checked = deciding.check(problem, data)
    common.report(
        {"valid": checked.valid, **(checked.facts if checked else {"reason": checked.reason})},
        as_json,
    )
    return DONE if checked else FINDING


@click.command()
@click.argument("reduced")
@click.argument("answer")
@common.as_json
def extract(reduced: str, answer: str, as_json: bool) -> int:
    """Map a solution of a reduced instance back to its source.

    \b
    Example:
      reductions reduce formula.cnf --to serm -o formula.json
      reductions solve formula.json --json > answer.json
      reductions extract formula.json answer.json
    """
    from exact.check.base import reading
    from exact.errors import Rejected
    from reductions import chains
    from reductions.formats import documents, instances

    problem, data = instances.load(reduced), documents.read(answer)
    if not isinstance(data, dict) or data.get("witness") is None:
        raise InputError(
            f"{answer}: it has no witness to map back; only a yes from `solve --json` does"
        )
    try:
        with reading("the witness"):
            solution = problem.solution_from_json(data["witness"])
        with at(reduced):
            source, solution = chains.extract(problem, solution)
    except Rejected as error:
        common.report({"valid": False, "reason": str(error)}, as_json)
        return FINDING
    common.report(
        {"problem": source.name, "answer": "yes", "witness": source.solution_to_json(solution)},
        as_json,
    )
    return DONE
