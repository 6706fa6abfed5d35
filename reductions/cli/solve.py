"""solve, check and extract."""

import math
import time
from typing import Any

import click

from exact.errors import InputError, at
from reductions.cli import common
from reductions.cli.common import DONE, FINDING, INTERRUPTED, UNDECIDED, option

_GRACE = 1.0  # seconds
_GRACE_FOR_THE_BEST = 60.0  # where there is a best solution so far to lose


def _deadline(timeout: float) -> float:
    if not timeout >= 0:
        raise InputError("--timeout must be a number of seconds, at least 0")
    return time.monotonic() + timeout


@click.command()
@option("--certificate", metavar="OUT", help="Write a certificate for `check`.")
@option("--optimum", is_flag=True, help="Find the best value. Leaving out the bound does so too.")
@option("--count", is_flag=True, help="Count the solutions.")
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
    optimum: bool,
    count: bool,
    min_errors: bool,
    timeout: float,
    route: str,
    as_json: bool,
    **reading: Any,
) -> int:
    """Decide an instance exactly, or find its optimum or count its solutions.

    \b
    Examples:
      reductions solve hard.json --certificate proof.json
      reductions solve graph.col --problem coloring --k 4
      reductions solve model.mps.gz
      reductions solve table.csv --label class --reward 1/2 --min-errors
    """
    from exact.budget import Budget
    from reductions.core import documents, files, solving
    from reductions.formats import instances
    from reductions.workers import board
    from reductions.workers.pool import run_one
    from reductions.workers.worker import Stopped

    files.check_output(certificate, *common.inputs(file, reading))
    deadline = _deadline(timeout)

    def work(_: None) -> tuple[dict[str, Any], str | None]:
        # The searches watch the clock themselves. This is for a step that overruns it.
        board.end_at(deadline + (_GRACE_FOR_THE_BEST if min_errors else _GRACE))
        problem = instances.load(file, **reading)
        with at(file):
            if optimum or min_errors or solving.asks_optimum(problem):
                board.keep_on_interrupt()
                board.end_at(deadline + _GRACE_FOR_THE_BEST)
            left = max(deadline - time.monotonic(), 0)
            result = solving.solve(
                problem,
                optimum=optimum,
                count=count,
                min_errors=min_errors,
                timeout=left,
                route=route,
            )
        board.end_at(math.inf)
        table = problem.origin.get("table", {}) if reading["label"] else {}
        with Budget(deadline - time.monotonic()):  # for trimming a SAT proof
            proof = result.certificate if certificate else None
        return result.to_json() | table, documents.text_of(proof) if proof else None

    outcome = run_one(work, None)
    if isinstance(outcome, Stopped):
        outcome = {"answer": "unknown", "reason": outcome.cause}, None
    data, proof = outcome
    if certificate and proof:
        files.write(certificate, proof)
    elif certificate and (older := files.set_aside(certificate)):
        data["older_certificate"] = older
    common.report(data if as_json else _labelled(data), as_json)
    if data.get("reason") == "interrupted":
        return INTERRUPTED
    return UNDECIDED if data["answer"] == "unknown" else DONE


def _labelled(data: dict[str, Any]) -> dict[str, Any]:
    if "errors" in data and not data["optimal"]:
        return data | {"errors": f"{data['errors']} (an upper bound on the least error)"}
    return data


@click.command()
@common.reading
@click.argument("certificate")
@option("--timeout", default=math.inf, metavar="SECONDS", help="Then end as undecided.")
@common.as_json
def check(file: str, certificate: str, timeout: float, as_json: bool, **reading: Any) -> int:
    """Check a certificate against its instance, with no solver.

    Give the same reading options as to `solve`. CERTIFICATE may also be a SAT solver's DRAT proof,
    in text or binary, or its output with `s` and `v` lines.

    \b
    Examples:
      reductions check hard.json proof.json
      reductions check mine.py::cover proof.json
      reductions check formula.cnf proof.drat --timeout 60
    """
    from reductions.core.checking import Checked
    from reductions.formats import instances, solver_output

    deadline = _deadline(timeout)

    is_code = common.names_code(file)

    def work() -> Checked:
        if is_code:
            from reductions.core import checking, documents
            from reductions.verification.tasks import subject_named

            subject, data = subject_named(file), documents.read(certificate)
            with at(certificate):
                return checking.check(subject, data, timeout=max(deadline - time.monotonic(), 0))
        problem = instances.load(file, **reading)
        return solver_output.check_file(problem, certificate, max(deadline - time.monotonic(), 0))

    def watched(_: None) -> Checked:
        board.end_at(deadline + _GRACE)
        return work()

    if timeout == math.inf and not (reading["using"] or is_code):
        checked = work()
    else:  # some steps never read the clock, and a user's code could end the process
        from reductions.workers import board
        from reductions.workers.pool import run_one

        outcome = run_one(watched, None)
        if not isinstance(outcome, Checked) and not outcome.timed_out:
            raise InputError(f"{reading['using'] or file}: {outcome.cause}")
        late = Checked(False, "time ran out", timed_out=True)
        checked = outcome if isinstance(outcome, Checked) else late
    if checked.timed_out:
        common.report({"valid": None if as_json else "unknown", "reason": checked.reason}, as_json)
        return UNDECIDED
    common.report(
        {"valid": checked.valid, **(checked.facts if checked else {"reason": checked.reason})},
        as_json,
    )
    return DONE if checked else FINDING


@click.command()
@click.argument("file", metavar="REDUCED")
@click.argument("answer")
@option("--using", metavar="FILE.py", help="Run this file, which defines the source's problem.")
@common.as_json
@common.apart
def extract(file: str, answer: str, using: str | None, as_json: bool) -> int:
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
    from reductions.core import documents
    from reductions.formats import instances

    problem, data = instances.load(file), documents.read(answer)
    if not isinstance(data, dict) or data.get("witness") is None:
        raise InputError(
            f"{answer}: it has no witness to map back; only a yes from `solve --json` does"
        )
    try:
        with reading("the witness"):
            solution = problem.solution_from_json(data["witness"])
        with at(file):
            source, solution = chains.extract(problem, solution, using)
    except Rejected as error:
        common.report({"valid": False, "reason": str(error)}, as_json)
        return FINDING
    common.report(
        {"problem": source.name, "answer": "yes", "witness": source.solution_to_json(solution)},
        as_json,
    )
    return DONE
