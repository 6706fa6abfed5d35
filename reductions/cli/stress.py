"""stress."""

from collections import Counter
from typing import Any

import click

from reductions.cli import common
from reductions.cli.common import DONE, FINDING, option


@click.command()
@option("--solver", help="z3, cvc5, scip, highs, cpsat, gurobi, pysat or exact.")
@option("--command", metavar="'PROGRAM {}'", help="Or any program; {} stands for the file.")
@option(
    "--family",
    help="thm15, system9, thm15-linf, planted, planted-linf, partition, subset-sum or 3-sat.",
)
@option("--count", type=int, help="Instances in all. [default: 20]")
@common.numbers("--sizes", help="[default: 4,9]")
@common.numbers("--bits", help="[default: 12]")
@common.words(
    "--changes",
    help="Any of none,shuffle,scale,redundant,rotate. [default: all]",
)
@option("--timeout", type=float, metavar="SECONDS", help="For each run. [default: 10]")
@option("--memory", type=int, metavar="MIB", help="For each run. [default: 4096]")
@option(
    "--format",
    help="smt2, lp, mps, cnf, wcnf, opb or json. [default: the solver's first; "
    "for --command, cnf for a discrete family and else smt2]",
)
@option("--out", metavar="DIR", help="The campaign's folder. [default: one under campaigns/]")
@option(
    "--shrink", type=int, metavar="N", help="Wrong answers to turn into bug reports. [default: 1]"
)
@option("--replay", metavar="FILE", help="Run on this one instance instead.")
@common.seeded
@common.parallel
@common.as_json
def stress(as_json: bool, jobs: int | None, **options: Any) -> int:
    """Run a solver on instances of certified truth. The same command resumes a campaign.

    \b
    Examples:
      reductions stress --solver highs --family partition --sizes 12 --bits 20,40
      reductions stress --command 'kissat {}' --family 3-sat --sizes 50,100
    """
    from reductions.campaign import running, summary

    campaign = running.stress(
        jobs=jobs, **{key: value for key, value in options.items() if value is not None}
    )
    if as_json:
        common.report(campaign.to_json(), as_json)
    elif campaign.out is None:
        record = campaign.records[0]
        common.report(
            {key: value for key, value in record.items() if value or value is False}, as_json
        )
    else:
        notes = Counter(
            r["note"]
            for r in campaign.records
            if r["outcome"] in ("error", "unknown") and r["note"]
        )
        lines = [
            summary.table_text(campaign.records),
            "",
            *(f"{n} × {note}" for note, n in notes.most_common(3)),
        ]
        if campaign.resumed:
            lines.append(
                f"{campaign.resumed} runs were already in the folder, and were not repeated; "
                "if the solver has changed, choose another --out"
            )
        common.say(
            "\n".join(
                [
                    *lines,
                    f"results: {campaign.out}",
                    *(f"bug report: {bug}" for bug in campaign.bugs),
                ]
            )
        )
    return FINDING if campaign.counts["wrong"] or campaign.counts["error"] else DONE
