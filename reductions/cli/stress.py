"""stress."""

from collections import Counter
from typing import TYPE_CHECKING, Any

import click

from reductions.cli import common
from reductions.cli.common import DONE, FINDING, UNDECIDED, option

if TYPE_CHECKING:
    from reductions.campaign.running import Campaign


@click.command()
@option(
    "--solver",
    help="z3, cvc5, scip, highs, cpsat, gurobi, pysat or exact; or on the PATH: cbc, glpk, "
    "lp_solve, cadical, kissat, minisat or clasp; or the path of such a program.",
)
@option(
    "--command",
    metavar="'PROGRAM {}'",
    help="Or any program; {} stands for the file, and {proof} for a DRAT proof that it writes.",
)
@option("--tolerance", type=float, help="What the command allows itself. [default: 0]")
@option("--against", metavar="OTHER", help="A second solver or command, on the same cases.")
@option(
    "--family",
    help="mixed-clauses, mixed-rows, partition, subset-sum, market-split, scaled-rows, "
    "knapsack-optimum, mixed-program, 3-sat, ragged, pigeonhole, parity, thm15, system9, "
    "thm15-linf, planted, planted-linf, any problem, or FILE.py::GENERATOR.",
)
@option("--via", metavar="PROBLEM", help="Reduce each instance to this problem first.")
@option("--count", type=int, help="Instances in all. [default: 20, or 200 for a mixture]")
@common.numbers("--sizes", help="[default: 4,9, or 4,9,14 for a mixture]")
@common.numbers("--bits", help="[default: 12, but a mixture has its own]")
@common.words(
    "--changes",
    help="Any of none,shuffle,scale,redundant,rotate. [default: all]",
)
@option(
    "--timeout",
    type=float,
    metavar="SECONDS",
    help="For each run, and for certifying each case. [default: 10]",
)
@option("--memory", type=int, metavar="MIB", help="For each run. [default: 4096]")
@option(
    "--format",
    help="smt2, lp, mps, cnf, wcnf, opb or json. [default: the solver's first; "
    "for --command, cnf for a discrete family and else smt2]",
)
@option("--out", metavar="DIR", help="The campaign's folder. [default: one under campaigns/]")
@option(
    "--shrink",
    type=int,
    metavar="N",
    help="Failures to turn into bug reports. [default: one of each kind]",
)
@option("--replay", metavar="FILE", help="Run on this one instance instead.")
@common.seeded
@common.parallel
@common.as_json
def stress(as_json: bool, jobs: int | None, **options: Any) -> int:
    """Run a solver on instances of known truth. The same command resumes a campaign.

    \b
    Examples:
      reductions stress --solver highs --family partition --sizes 12 --bits 20,40
      reductions stress --command './mine {} {proof}' --against kissat --family 3-sat --sizes 50,100
    """
    from reductions.campaign import running

    campaign = running.stress(
        jobs=jobs, **{key: value for key, value in options.items() if value is not None}
    )
    if as_json:
        common.report(campaign.to_json(), as_json)
    elif options["replay"] is not None:
        record = campaign.records[0] | {"bug_report": "".join(campaign.bugs)}
        common.report(
            {key: value for key, value in record.items() if value or value is False}, as_json
        )
    else:
        _print_campaign(campaign)
        if campaign.against is not None:
            common.say(f"\nagainst {options['against']}:")
            _print_campaign(campaign.against)
            common.say(f"\ncases that differ: {len(campaign.differences)}")
            for each in campaign.differences[:10]:
                common.say(f"  case {each['index']}: {each['outcome']} against {each['against']}")
    both = filter(None, (campaign, campaign.against))
    if any(each.counts["wrong"] or each.counts["error"] for each in both):
        return FINDING
    return UNDECIDED if campaign.counts["skipped"] == len(campaign.records) else DONE


def _print_campaign(campaign: "Campaign") -> None:
    from reductions.campaign import summary

    records = campaign.records
    notes = Counter(r["note"] for r in records if r["outcome"] != "correct" and r["note"])
    lines = [summary.table_text(records), ""]
    lines += [f"{n} × {note}" for note, n in notes.most_common(3)]
    checked = ", ".join(f"{what} {n}" for what, n in summary.checked(records).items())
    lines += [f"checked: {checked}", f"the solver's seconds: {summary.seconds(records)}"]
    if campaign.resumed:
        lines.append(f"{campaign.resumed} runs were already in the folder, and were not repeated")
    lines += [f"results: {campaign.out}", *(f"bug report: {bug}" for bug in campaign.bugs)]
    common.say("\n".join(lines))
