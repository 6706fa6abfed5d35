"""Self-contained HTML pages. Jinja escapes every value, so a user's text stays text."""

import base64
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2

from exact.errors import InputError
from reductions.builtin import all_reductions
from reductions.core import documents
from reductions.core.files import PathLike, write
from reductions.drawing.canvas import BLUE, GREY, ORANGE, Draw, picture, plain_log
from reductions.verifier.verdict import Verdict


def _render(template: str, **values: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("reductions.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["document"] = documents.text_of
    return environment.get_template(template).render(values)


def _figure(caption: str, draw: Draw, size: tuple[float, float] = (4.6, 4.4)) -> dict[str, str]:
    data = base64.b64encode(picture(draw, size=size)).decode()
    return {"caption": caption, "source": f"data:image/svg+xml;base64,{data}"}


def check_report_name(path: PathLike) -> None:
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{path}: a report's name must end in .html")


def write_report(verdicts: Sequence[Verdict], path: PathLike) -> None:
    """One page with every verdict and its evidence. It works offline."""
    from reductions.papers.sundaram.pictures import ILLUSTRATIONS, reduction_graph

    check_report_name(path)
    figures = [
        [_figure(*each) for each in ILLUSTRATIONS.get(v.id, ()) if v.seen is None] for v in verdicts
    ]
    graph = None
    if sum(v.id in all_reductions() for v in verdicts) > 1:
        graph = _figure("Each arrow is a built-in reduction.", reduction_graph, (7.4, 6))
    claims = any(v.seen is None for v in verdicts)
    tally = Counter(v.verdict for v in verdicts)
    write(
        path,
        _render(
            "verify.html",
            entries=list(zip(verdicts, figures, strict=True)),
            graph=graph,
            claims=claims,
            tally=tally,
        ),
    )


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
