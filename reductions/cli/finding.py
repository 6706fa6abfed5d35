"""find and classify."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from exact.errors import InputError
from reductions.cli import common
from reductions.cli.common import DONE, INTERRUPTED, UNDECIDED, option

if TYPE_CHECKING:
    from reductions.gadgets.finding.found import Found

_domain = option(
    "--domain", type=int, help="The number of values. [default: those that the rows use]"
)
_timeout = option(
    "--timeout", type=float, metavar="SECONDS", help="Then give the best so far. [default: 60]"
)
_output = option("-o", "--output", metavar="FILE", help="Save the gadget, or else the question.")
_certificate = option("--certificate", metavar="OUT", help="Write a certificate for `check`.")


def _answer(
    search: Callable[[], "Found"], output: str | None, certificate: str | None, as_json: bool
) -> int:
    from reductions.core import documents, files
    from reductions.formats import instances
    from reductions.workers import board
    from reductions.workers.pool import run_one
    from reductions.workers.worker import Stopped

    files.check_outputs(output, certificate)

    def work(_: None) -> dict[str, Any]:
        board.keep_on_interrupt()
        found = search()
        if output is not None:
            instances.save(found.subject, output)
        if certificate is not None and found.certificate is not None:
            files.write(certificate, documents.text_of(found.certificate))
        elif certificate is not None and (older := files.set_aside(certificate)):
            return found.to_json() | {"older_certificate": older}
        return found.to_json()

    data = run_one(work, None)
    if isinstance(data, Stopped):
        data = {"answer": "unknown", "reason": data.cause}
    if "complexity" in data:
        del data["answer"]
    common.report(data, as_json)
    if data.get("reason") == "interrupted":
        return INTERRUPTED
    return UNDECIDED if data.get("answer") == "unknown" or data.get("optimal") is False else DONE


@click.command()
@click.argument("rows")
@option("--to", help="max-cut, max-dicut, max-2-sat, qubo, coloring, independent-set or csp.")
@option("--k", type=int, help="The number of colours.")
@option("--planar", is_flag=True, help="With the ports on the outer face.")
@option(
    "--with", "language", multiple=True, metavar="ROWS", help="A relation to build from, for csp."
)
@_domain
@_timeout
@_output
@_certificate
@common.words("--between", help="For FILE.py::FUNCTION: a value that fails, and one that holds.")
@option("--step", help="Between the values that are tried. [default: 1]")
@common.seeded
@common.as_json
def find(
    rows: str, between: list[str] | None, step: str | None, seed: int, as_json: bool, **options: Any
) -> int:
    """Find the best gadget for a relation, or the least constant for a reduction.

    \b
    Examples:
      reductions find 000,011,101,110 --to max-cut
      reductions find 00,11,22 --to coloring --k 3 --planar -o same.json
      reductions find mine.py::energy --between 0,4 --step 1/4
    """
    given = {
        key: value for key, value in options.items() if value or (value == 0 and value is not False)
    }
    if common.names_code(rows):
        if given or between is None or len(between) != 2:
            raise InputError(
                "a function takes --between A,B and --step, and none of a relation's options"
            )
        return _constant(
            file=rows, using=None, ends=between, step=step or 1, seed=seed, as_json=as_json
        )
    if between or step or "to" not in given:
        raise InputError("a relation takes --to, and neither --between nor --step")
    from reductions.gadgets.finding import running

    output, certificate = given.pop("output", None), given.pop("certificate", None)
    return _answer(lambda: running.find(rows, **given), output, certificate, as_json)


@common.apart
def _constant(file: str, using: None, ends: list[Any], step: Any, seed: int, as_json: bool) -> int:
    from reductions.core.files import read_text
    from reductions.core.user_files import run_file
    from reductions.verification.constants import least_constant

    path, _, name = file.partition("::")
    make = vars(run_file(path, read_text(path))).get(name)
    if not callable(make):
        raise InputError(f"{file}: name a function from a number to a reduction, as FILE.py::NAME")
    constant = least_constant(make, ends[0], ends[1], step, seed)
    common.report(constant.to_json(), as_json)
    return UNDECIDED if constant.holds_from is None else DONE


@click.command()
@click.argument("rows", nargs=-1, required=True)
@_domain
@_timeout
@_output
@_certificate
@common.seeded
@common.as_json
def classify(
    rows: tuple[str, ...],
    output: str | None,
    certificate: str | None,
    seed: int,
    as_json: bool,
    **options: Any,
) -> int:
    """Is satisfying constraints with these relations polynomial, or NP-complete?

    \b
    Example:
      reductions classify 001,010,100
    """
    from reductions.gadgets.finding import running

    given = {key: value for key, value in options.items() if value is not None}
    return _answer(lambda: running.classify(*rows, **given), output, certificate, as_json)
