"""Self-contained HTML pages, and the LaTeX appendix. Every value is escaped, so text stays text."""

import base64
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from exact.errors import InputError
from reductions.builtin import all_reductions
from reductions.core import documents
from reductions.core.files import PathLike, write
from reductions.drawing import latex
from reductions.drawing.canvas import BLUE, GREY, ORANGE, Draw, picture, plain_log
from reductions.drawing.tikz import tikz_text
from reductions.report import pictures
from reductions.verifier.verdict import Verdict


class _Entry(NamedTuple):
    verdict: Verdict
    figures: list[dict[str, str]]
    is_claim: bool


def _environment(**settings: Any) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader("reductions.report"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        **settings,
    )


def _render(template: str, **values: Any) -> str:
    environment = _environment(autoescape=True)
    environment.filters["document"] = documents.text_of
    return environment.get_template(template).render(values)


def _figure(caption: str, draw: Draw, size: tuple[float, float] = (4.6, 4.4)) -> dict[str, str]:
    return _embedded(caption, picture(draw, size=size))


def _embedded(caption: str, svg: bytes) -> dict[str, str]:
    data = base64.b64encode(svg).decode()
    return {"caption": caption, "source": f"data:image/svg+xml;base64,{data}"}


def _appendix(verdicts: Sequence[Verdict]) -> str:
    environment = _environment(
        block_start_string="<%",
        block_end_string="%>",
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="<#",
        finalize=lambda value: value if isinstance(value, _Latex) else latex.escaped(value),
    )
    environment.filters["tikz"] = lambda diagram: _Latex(tikz_text(diagram))
    template = environment.get_template("appendix.tex")
    return latex.document(template.render(verdicts=verdicts))


class _Latex(str):
    """Text that is LaTeX already."""


def check_report_name(path: PathLike) -> None:
    if Path(path).suffix.lower() not in (".html", ".htm", ".tex"):
        raise InputError(f"{path}: a report's name must end in .html or .tex")


def write_report(verdicts: Sequence[Verdict], path: PathLike) -> None:
    """Every verdict with its evidence: one page that works offline or, for .tex, an appendix."""
    from reductions.papers.claim import all_claims
    from reductions.papers.sundaram.pictures import ILLUSTRATIONS

    check_report_name(path)
    if Path(path).suffix.lower() == ".tex":
        write(path, _appendix(verdicts))
        return
    entries = []
    for v in verdicts:
        # A user's gadget or file may have a claim's name.
        is_claim = v.id in all_claims() and v.statement == all_claims()[v.id].statement
        figures = [_figure(*each) for each in ILLUSTRATIONS.get(v.id, ()) if is_claim]
        for diagram in (each for each in v.diagrams if each.nodes or each.plotted):
            bare = replace(diagram, title="", caption=[])  # those are better as the page's text
            caption = ". ".join(line.rstrip(".") for line in (diagram.title, *diagram.caption))
            figures.append(_embedded(f"{caption}.", pictures.rendered([bare], "svg")))
        entries.append(_Entry(v, figures, is_claim))
    graph = None
    if sum(v.id in all_reductions() for v in verdicts) > 1:
        svg = pictures.rendered([pictures.reduction_graph()], "svg")
        graph = _embedded(
            "Each arrow is a built-in reduction. Colours only tell the arrows apart.", svg
        )
    tally = Counter(v.verdict for v in verdicts)
    write(path, _render("verify.html", entries=entries, graph=graph, tally=tally))


def campaign_page(
    settings: dict[str, Any], table: list[list[object]], records: list[dict[str, Any]]
) -> str:
    def solved(axes: Any) -> None:
        times = sorted(max(r["seconds"], 1e-4) for r in records if r["outcome"] == "correct")
        steps = [min([*times, settings["timeout"] / 10]) / 1.5, *times, settings["timeout"]]
        axes.step(
            steps,
            [*range(len(times) + 1), len(times)],
            where="post",
            color=BLUE,
            label="correct answers",
        )
        axes.axhline(len(records), color=GREY, linestyle=":", label="all instances")
        axes.set(xscale="log", xlabel="seconds allowed", ylabel="instances", ylim=(0, None))
        plain_log(axes.xaxis)

    def errors(axes: Any) -> None:
        total = Counter(r["bits"] for r in records)
        bits, below = sorted(total), Counter[int]()
        for within, colour, name in (
            (False, ORANGE, "beyond tolerance"),
            (True, BLUE, "within tolerance"),
        ):
            wrong = Counter(r["bits"] for r in records if r["within_tolerance"] is within)
            shares = [[100 * each[b] / total[b] for b in bits] for each in (wrong, below)]
            axes.bar(
                list(map(str, bits)),
                shares[0],
                bottom=shares[1],
                color=colour,
                label=name,
                width=0.6,
            )
            below = wrong
        axes.set(xlabel="bits", ylabel="wrong answers (%)", ylim=(0, 100))

    figures = [_figure("Solved against time.", solved), _figure("Errors against bits.", errors)]
    odd = [
        r for r in records if r["outcome"] in ("wrong", "error") or r["note"].startswith("not run")
    ]
    return _render("campaign.html", settings=settings, table=table, figures=figures, odd=odd)
