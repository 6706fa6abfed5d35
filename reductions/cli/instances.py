"""generate, reduce, export and show."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from exact.errors import InputError, at
from reductions.cli import common
from reductions.cli.common import DONE, FINDING, UNDECIDED, option

if TYPE_CHECKING:
    from reductions.core.problem import Problem
    from reductions.core.reduction import AnyReduction
    from reductions.gadgets.gadget import Gadget


def _output(**settings: Any) -> Callable[[common.Command], common.Command]:
    return option("-o", "--output", metavar="FILE", **settings)


@click.command()
@click.argument("family", required=False)
@_output(help="Where to write the instance.")
@common.numbers("--numbers", help="Partition's numbers, for thm15.")
@option("--size", type=int, help="How many numbers, variables or features.")
@option("--bits", type=int, help="Of each number. [default: the size, up to 64]")
@option("--answer", help="yes or no. [default: yes]")
@option("--near-miss", is_flag=True, help="A NO whose best split is off by 2.")
@option("--epsilon", help="[default: the safe 1/(8·d·max c)]")
@option("--situation", type=int, help="Theorem 15's situation 1 or 2. [default: 1]")
@option("--cost", help="l2 or linf; for planted, also l1. [default: l2]")
@option("--rational", is_flag=True, help="Pad with zeros until √d is whole.")
@option("--system9", is_flag=True, help="The paper's closed System (9) instead of SERM.")
@option("--disguise", is_flag=True, help="Rotate, translate, shuffle and add redundant points.")
@option("--n", type=int, help="For prop8 and thm10.")
@option("--ties", help="move or stay, for prop8.")
@option("--pattern", type=int, help="The labels as bits, for thm10.")
@option("--regime", help="adversarial, essentially-adversarial or arbitrary, for planted.")
@option("--points", type=int, help="For planted.")
@option("--per-point", is_flag=True, help="Agents have different weighted costs, for planted.")
@common.seeded
@option("--manifest", metavar="FILE", help="Rebuild the files that it lists.")
@option("--check", is_flag=True, help="With --manifest, only report what differs.")
@common.parallel
@common.as_json
def generate(
    family: str | None,
    output: str | None,
    manifest: str | None,
    check: bool,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    **options: Any,
) -> int:
    """Write an instance of a family; `reductions list` names them.

    \b
    Examples:
      reductions generate thm15 --numbers 3,1,1,2,2,1 -o hard.json
      reductions generate thm15 --size 16 --bits 20 --answer no --disguise -o hard.json
      reductions generate prop8 --n 4 -o game.json
    """
    from reductions.core import files
    from reductions.formats import instances
    from reductions.generation.generate import generate as generate_instance

    if manifest is not None:
        from reductions.generation.manifest import rebuild

        if family or output or any(options.values()):
            raise InputError("--manifest takes its families, options and files from the manifest")
        states = rebuild(manifest, check=check, jobs=jobs, scheduler=scheduler)
        differing = {name: state for name, state in states.items() if state != "same"}
        common.report(
            {"files": len(states), "differing" if check else "rebuilt": differing or []}, as_json
        )
        return FINDING if check and differing else DONE
    if family is None or output is None or check:
        raise InputError("give a family and -o FILE, or else --manifest FILE [--check]")
    files.check_output(output)
    problem = generate_instance(family, **options)
    instances.save(problem, output)
    known = {"answer": problem.origin["answer"]} if "answer" in problem.origin else {}
    common.report(
        {"file": output, "problem": problem.name, "sizes": problem.sizes(), **known}, as_json
    )
    return DONE


@click.command()
@option("--to", required=True, metavar="PROBLEM", help="The problem to reduce to.")
@_output(required=True, help="Where to write the instance.")
@common.reading
@common.as_json
@common.apart
def reduce(file: str, to: str, output: str, as_json: bool, **reading: Any) -> int:
    """Follow the chain of reductions that keeps the result smallest.

    \b
    Example:
      reductions reduce formula.cnf --to serm -o formula.json
    """
    from reductions import chains
    from reductions.core import files
    from reductions.formats import instances

    files.check_output(output, *common.inputs(file, reading))
    source = instances.load(file, **reading)
    with at(file):
        reduced = chains.reduce(source, to)
    instances.save(reduced, output)
    common.report(
        {
            "file": output,
            "problem": reduced.name,
            "sizes": reduced.sizes(),
            "chain": reduced.origin["chain"],
        },
        as_json,
    )
    return DONE


@click.command()
@_output(required=True, help="Its ending picks the format: .smt2 .lp .mps .cnf .wcnf .opb .json")
@common.reading
@common.as_json
@common.apart
def export(file: str, output: str, as_json: bool, **reading: Any) -> int:
    """Write an instance for another solver, with the same answer.

    \b
    Example:
      reductions export hard.json -o hard.smt2
    """
    from reductions.core import files
    from reductions.formats import exports, instances

    files.check_output(output, *common.inputs(file, reading))
    exports.export(instances.load(file, **reading), output)
    common.report({"file": output}, as_json)
    return DONE


@click.command()
@_output(help="Draw it to a .svg, .png, .pdf, .tex (TikZ) or .dot file.")
@common.reading
@common.as_json
@common.apart
def show(file: str, output: str | None, as_json: bool, **reading: Any) -> int:
    """Describe or draw an instance, a gadget, a local reduction or a counterexample's folder.

    \b
    Examples:
      reductions show sample.json -o sample.svg
      reductions show mine.py::crossover -o crossover.tex
    """
    from reductions.core import files
    from reductions.formats import instances
    from reductions.gadgets.gadget import Gadget
    from reductions.report import showing

    files.check_output(output, *common.inputs(file, reading))
    subject: Problem | AnyReduction | str
    if common.names_code(file) or os.path.isdir(file):
        for key in (key for key, value in reading.items() if value is not None and key != "using"):
            raise InputError(f"--{key} does not apply to {file}")
        subject = file if os.path.isdir(file) else _defined(file)
    else:
        subject = instances.load(file, **reading)
    facts = showing.show(subject, output, reading["using"])
    if as_json or not isinstance(subject, Gadget) or "table" not in facts:
        common.report(facts, as_json)
    else:
        common.report({key: value for key, value in facts.items() if key != "table"}, as_json)
        _print_table(subject)
    return UNDECIDED if "reason" in facts else DONE


def _defined(target: str) -> "Problem | AnyReduction":
    """What `verify` knows by this name, or else an instance or a gadget that claims nothing."""
    from reductions.core.files import read_text
    from reductions.core.problem import Problem
    from reductions.core.user_files import run_file
    from reductions.verification.tasks import subject_named

    try:
        return subject_named(target)
    except InputError:
        path, _, name = target.partition("::")
        defined = vars(run_file(path, read_text(path))).items()
        found = [x for key, x in defined if name in ("", key) and isinstance(x, Problem)]
        if len(found) != 1:
            raise
        return found[0]


def _print_table(gadget: "Gadget") -> None:
    from reductions.drawing.gadgets import short_table

    table = short_table(gadget, gadget.table())
    rows = [table.head, *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  " + "  ".join(map(str.rjust, row, widths)) for row in rows]
    more = " See --json." * bool(table.left_out)
    common.say("\n".join(["table:", *lines, table.remark() + more]))
