"""list."""

from textwrap import fill, shorten
from typing import Any

import click

from exact.errors import InputError
from reductions.cli import common
from reductions.cli.common import DONE, FINDING, option

Fields = dict[str, Any]
_WIDTH = 100


@click.command("list")
@click.argument("words", nargs=-1, metavar="[WORD... | PROBLEM | REDUCTION | FILE.py]")
@option(
    "-o",
    "--output",
    metavar="FILE",
    help="Draw the listed reductions to a .svg, .png, .pdf, .tex or .dot file.",
)
@option("--search", is_flag=True, help="Search, even for the name of a problem or a reduction.")
@option("--no-evidence", is_flag=True, help="Show a problem without verifying its reductions.")
@option("--jobs", type=int, help="Local processes for verifying. [default: one for each core]")
@common.as_json
def catalogue(
    words: tuple[str, ...],
    output: str | None,
    search: bool,
    no_evidence: bool,
    jobs: int | None,
    as_json: bool,
) -> int:
    """List or search the problems, reductions, claims and families.

    A problem is shown with the reductions to it and from it. For a reduction, or a .py file, which
    is run, it shows the chain from SAT that makes the target NP-hard.

    \b
    Examples:
      reductions list -o graph.svg
      reductions list cover
      reductions list vertex-cover
      reductions list mine.py
    """
    from reductions.problems import all_problems
    from reductions.report import listing

    text = " ".join(words)
    is_problem = not search and text in all_problems()
    if no_evidence and not is_problem:
        raise InputError("--no-evidence goes with the name of a problem")
    if not search and any(map(common.names_code, words)):
        return _hardness(
            file=words[0], using=None, words=words, output=output, jobs=jobs, as_json=as_json
        )
    if is_problem:
        found = listing.describe(text, output, evidence=not no_evidence, jobs=jobs)
        lines = _problem(found)
    else:
        found = listing.catalogue(output, text)
        lines = _matches(found, text) if text else _everything(found)
    _print(found, lines, as_json)
    return DONE


@common.apart
def _hardness(
    words: tuple[str, ...], output: str | None, jobs: int | None, as_json: bool, **_: object
) -> int:
    from reductions.report.evidence import hardness

    results, lines = hardness(*words, picture=output, jobs=jobs), []
    for each in results:
        lines += [f"{each['id']}: {each['source']} → {each['target']}"]
        lines += [*_chain(each["target"], each), ""]
    _print({"results": results}, lines[:-1], as_json)
    return FINDING if any(each["verdict"] == "refuted" for each in results) else DONE


def _print(found: Fields, lines: list[str], as_json: bool) -> None:
    if as_json:
        common.report(found, as_json)
    else:
        common.say("\n".join(lines))


def _wrapped(text: str, indent: int = 0) -> str:
    return fill(text, _WIDTH, subsequent_indent=" " * indent, break_on_hyphens=False)


def _table(heading: str, rows: list[tuple[str, str]]) -> list[str]:
    """Each text is cut to fit beside its name."""
    width = max((len(name) for name, _ in rows), default=0)
    room = max(_WIDTH - width - 4, 50)
    cut = ((a, b if len(b) <= room else shorten(b, room, placeholder=" …")) for a, b in rows)
    lines = [f"  {name:{width}}  {text}" for name, text in cut]
    return [heading, *lines, ""] if rows else []


def _claims_and_families(found: Fields) -> list[str]:
    lines = _table("Claims:", [(claim["id"], claim["statement"]) for claim in found["claims"]])
    if found["families"]:
        lines += ["Families:", _wrapped("  " + ", ".join(found["families"]), 2), ""]
    return lines


def _everything(found: Fields) -> list[str]:
    lines = ["Problems, and what each reduces to (SOURCE-to-TARGET names a reduction):"]
    width = max(map(len, found["problems"]))
    for name in found["problems"]:
        ends = (r["target"] for r in found["reductions"] if r["source"] == name)
        targets = ", ".join(dict.fromkeys(ends))
        lines.append(_wrapped(f"  {name:{width}} {targets and '→ ' + targets}", width + 5))
    return [*lines, "", *_claims_and_families(found)][:-1]


def _matches(found: Fields, text: str) -> list[str]:
    lines = _table("Problems:", list(found["definitions"].items()))
    lines += _table("Reductions:", [(r["id"], r["description"]) for r in found["reductions"]])
    lines += _claims_and_families(found)
    return lines[:-1] or [f"Nothing matches {text!r}. `reductions list` names everything."]


def _steps(heading: str, steps: list[Fields]) -> list[str]:
    def remark(step: Fields) -> str:
        if "verdict" not in step:
            return str(step["description"])
        return f"{step['verdict']:7}  {', '.join(step['evidence'])}"

    return _table(heading, [(step["id"], remark(step)) for step in steps])


def _chain(problem: str, found: Fields) -> list[str]:
    if not found["np_hard"]:
        return [f"No hardness is shown for {problem}: {found['reason']}."]
    if not found["chain"]:
        return [f"{problem} is NP-hard by Cook and Levin's theorem. Every chain starts here."]
    way = " → ".join([found["chain"][0]["source"], *(step["target"] for step in found["chain"])])
    return [
        *_steps(f"{problem} is NP-hard by {way}:", found["chain"])[:-1],
        f"weakest evidence: {found['weakest']}, for {', '.join(found['weakest_steps'])}",
        f"assumed: {found['assumes']}",
    ]


def _problem(found: Fields) -> list[str]:
    lines = [_wrapped(found[key]) for key in ("definition", "citation") if found[key]]
    lines += ["", _wrapped(f"In Python, {found['python']}. {found['notes']}"), ""]
    lines += _steps("To it:", found["to_it"]) + _steps("From it:", found["from_it"])
    if targets := ", ".join(found.get("through_model", ())):
        lines += [f"Through its model, an instance without reals also reduces to {targets}.", ""]
    if "hardness" in found:
        return lines + _chain(found["problem"], found["hardness"])
    return lines[:-1]
