"""The command line. Each command is a thin layer over a public function, imported when it runs."""

import gc
import io
import json
import os
import signal
import sys
from typing import NoReturn

import click

from exact.errors import InputError
from reductions.cli import finding, instances, listing, solve, stress, verify
from reductions.cli.common import BAD_INPUT, INTERRUPTED


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="reductions")
def commands() -> None:
    """Verify hardness gadgets and reductions. Every yes or no has a certificate.

    \b
    Example:
      reductions generate thm15 --numbers 3,1,1,2,2,1 -o hard.json
      reductions solve hard.json --certificate proof.json
      reductions check hard.json proof.json

    \b
    Exit status: 0 done, 1 a finding, 2 bad input, 3 undecided.
    """


for _module in (solve, instances, listing, verify, stress, finding):
    for _command in vars(_module).values():
        if isinstance(_command, click.Command):
            commands.add_command(_command)


def _fail(message: str, status: int) -> NoReturn:
    try:
        if "--json" in sys.argv:
            print(json.dumps({"error": message}))
        sys.stdout.flush()
    except OSError:  # standard output is full or closed, and Python would try it again at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    print(f"reductions: {message}", file=sys.stderr)
    sys.exit(status)


def main() -> None:
    # The work is in many small arrays, where a pool of threads costs more than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # or reading a large file spends half its time looking for cycles
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # so that clean-up runs
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        sys.exit(commands(prog_name="reductions", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(BAD_INPUT)
    except click.ClickException as error:
        _fail(error.format_message(), BAD_INPUT)
    except (InputError, OSError) as error:
        _fail(str(error), BAD_INPUT)
    except RecursionError:
        _fail("the input is nested too deeply", BAD_INPUT)
    except MemoryError:
        _fail("out of memory", BAD_INPUT)
    except (click.Abort, KeyboardInterrupt):
        _fail("interrupted", INTERRUPTED)
