"""list."""

import click

from reductions.cli import common
from reductions.cli.common import DONE, option


@click.command("list")
@option(
    "-o",
    "--output",
    metavar="FILE",
    help="Draw the graph of reductions to a .svg, .png, .pdf, .tex or .dot file.",
)
@common.as_json
def catalogue(output: str | None, as_json: bool) -> int:
    """List the problems, reductions, claims and families.

    \b
    Example:
      reductions list -o graph.svg
    """
    from textwrap import shorten

    from reductions.report import showing

    found = showing.catalogue(output)
    if as_json:
        common.report(found, as_json)
        return DONE
    lines = ["Problems, and what each reduces to (SOURCE-to-TARGET names a reduction):"]
    for name in found["problems"]:
        ends = (r["target"] for r in found["reductions"] if r["source"] == name)
        targets = ", ".join(dict.fromkeys(ends))
        lines.append(f"  {name:18} {targets and '→ ' + targets}".rstrip())
    lines += [
        "",
        "Claims:",
        *(
            f"  {c['id']:20} {shorten(c['statement'], 76, placeholder=' …')}"
            for c in found["claims"]
        ),
    ]
    common.say("\n".join([*lines, "", "Families:", "  " + ", ".join(found["families"])]))
    return DONE
