"""Options and output that several commands share."""

import io
import json
import os
import re
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TextIO, TypeVar

import click

from exact.errors import InputError, at

DONE, FINDING, BAD_INPUT, UNDECIDED = range(4)
INTERRUPTED = 130
Command = TypeVar("Command", bound=Callable[..., Any])
option = click.option
_results: TextIO | None = None  # where a worker collects what it would print


def _together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for each in reversed(options):
            command = each(command)
        return command

    return decorate


def _words(_context: object, _option: object, texts: tuple[str, ...]) -> list[str] | None:
    return [word.strip() for text in texts for word in text.split(",")] or None


def _numbers(
    _context: object, parameter: click.Parameter, texts: tuple[str, ...]
) -> list[int] | None:
    from reductions.formats.number_list import parse_numbers

    with at(parameter.opts[-1]):
        return [number for text in texts for number in parse_numbers(text)] or None


# A list has commas, and giving its option again adds to it.
words = partial(option, multiple=True, callback=_words, metavar="A,B,…")
numbers = partial(option, multiple=True, callback=_numbers, metavar="A,B,…")
as_json = option("--json", "as_json", is_flag=True, help="Print one JSON object.")
seeded = option("--seed", default=0, help="The same seed gives the same result. [default: 0]")
parallel = _together(
    option("--jobs", type=int, help="Local processes. [default: one for each core]"),
    option("--scheduler", metavar="ADDRESS", help="Use this Dask cluster instead."),
)
reading = _together(
    click.argument("file"),
    option("--problem", help="What a graph, list of numbers or table is an instance of."),
    option("--k", help="The bound, without which the optimum is found; or representation's order."),
    option("--target", help="The target, for subset-sum."),
    option("--row", type=int, help="Which instance, in a TSV file that has one in each row."),
    option("--label", metavar="COLUMN", help="A table's label: a name, or a number from 1."),
    option(
        "--header/--no-header",
        default=None,
        help="Whether a table's first row has names. [default: tell from the row]",
    ),
    option("--positive", metavar="LABEL", help="Which label is +1."),
    option("--reward", help="A number, a column's name, column:N or adversarial:R. [default: 0]"),
    option("--cost", help="l2, l1, linf, a JSON object or a .json file. [default: l2]"),
    option("--ties", help="move, stay or worst. [default: move]"),
    words("--fixed", help="Columns of features that cannot be changed."),
    words("--ignore", help="Columns that are not features."),
    option("--k1", type=int, help="The fewest attributes shown, for representation. [default: 1]"),
    option("--k2", type=int, help="The most attributes shown. [default: max(k, k1)]"),
    option("--using", metavar="FILE.py", help="Run this file for the problems that it defines."),
)


def names_code(file: str) -> bool:
    """Whether this is FILE.py, FILE.py::NAME or a built-in reduction's name, and so no instance."""
    if file.partition("::")[0].endswith(".py"):
        return True
    if "-to-" not in file or os.path.exists(file):
        return False
    from reductions.builtin import all_reductions

    return file in all_reductions()


def apart(command: Callable[..., int]) -> Callable[..., int]:
    """Run the command in a worker if it runs a user's code, which must not end it early."""

    @wraps(command)
    def run(**options: Any) -> int:
        code = options["file"] if names_code(options["file"]) else options["using"]
        if not code:
            return command(**options)
        from reductions.workers.pool import run_one
        from reductions.workers.worker import Stopped

        def work(_: None) -> tuple[int, str]:
            global _results
            _results = io.StringIO()
            return command(**options), _results.getvalue()

        outcome = run_one(work, None)
        if isinstance(outcome, Stopped):
            raise InputError(f"{code}: {outcome.cause}")
        click.echo(outcome[1], nl=False)
        return outcome[0]

    return run


def inputs(file: str, reading: dict[str, Any]) -> list[str]:
    """Every file that the reading options name. No output may be one of them."""
    return [
        file.partition("::")[0],
        file,
        *(reading[key] for key in ("using", "cost") if reading[key]),
    ]


def say(text: str) -> None:
    """Control characters in a user's names must not reach the terminal."""
    click.echo(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", text), _results)


def _readable(value: Any, nested: bool = False) -> str:
    if isinstance(value, dict):
        text = ", ".join(f"{key} = {_readable(each, True)}" for key, each in value.items())
        return f"({text})" if nested else text
    if isinstance(value, list):
        more = f", … ({len(value):,} in all; see --json)" if len(value) > 60 else ""
        return "[" + ", ".join(_readable(each, True) for each in value[:60]) + more + "]"
    return value if isinstance(value, str) else json.dumps(value)


def report(data: dict[str, Any], json_wanted: bool) -> None:
    if json_wanted:
        click.echo(json.dumps(data), _results)
    else:
        say(
            "\n".join(f"{key.replace('_', ' ')}: {_readable(value)}" for key, value in data.items())
        )
