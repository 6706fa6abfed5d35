"""Pages in a real browser, and pictures."""

import shlex
import shutil
from pathlib import Path

import networkx as nx
import pytest

from reductions import generate, reduction, save, show, stress, verify, write_report
from reductions.problems import Clique, Partition, Serm

MARKUP = '</pre><script>document.title = "run"</script><img src="x.png">'


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on the path")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


def opened(browser, path, width=1280):
    """The page, once it is seen to fetch nothing, fit the window and show its pictures."""
    page, requests = browser.new_page(viewport={"width": width, "height": 800}), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address := Path(path).absolute().as_uri())
    assert [url for url in requests if not url.startswith("data:")] == [address]
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate("[...document.images].every(image => image.naturalWidth && image.alt)")
    return page


def test_the_report_at_desktop_and_phone_width(browser):
    targets = "thm15.fixed-epsilon", "thm10", "prop18", "prop8.metric", "partition-to-subset-sum"
    verdicts = verify(*targets)
    write_report(verdicts, "report.html")
    for width in (1280, 375):
        page = opened(browser, "report.html", width)
        rows = page.locator("table").first.locator("tr").all_inner_texts()[1:]
        assert [row.split()[:2] for row in rows] == [[v.id, v.verdict] for v in verdicts]
        assert page.locator("img").count() >= 4
        page.get_by_role("link", name="thm10", exact=True).click()
        assert "reductions verify thm10" in page.locator(":target").inner_text()


def test_a_users_text_stays_text(browser):
    def build(source):
        raise ValueError(MARKUP)

    build.__doc__ = MARKUP
    write_report(verify(reduction(Partition, Partition, name=MARKUP)(build)), "report.html")
    stress(command=shlex.join(["echo", MARKUP]), count=2, out="campaign")
    for path in ("report.html", "campaign/report.html"):
        page = opened(browser, path, 375)
        assert page.title() != "run" and not page.locator("script").count()
        assert MARKUP in page.locator("body").inner_text()


@pytest.mark.parametrize(
    "problem",
    [
        generate("planted", per_point=True, cost="l1"),
        generate("thm15", numbers=[25, 26]),
        generate("thm15", size=4, disguise=True),
        generate("thm10"),
        generate("prop18-line"),
        generate("prop8"),
        Serm([((0, 0), 1, 1), ((1, 1), -1, 1)], cost={"fixed": [0], "weights": [1, 0]}),
        Partition([1, 10**5000]),
        Clique(nx.Graph([("$\\nonsense{$", MARKUP)]), 2),
    ],
    ids=lambda problem: problem.name,
)
def test_show_draws(problem):
    assert show(problem, "picture.svg")["problem"] == problem.name
    picture = Path("picture.svg").read_text()
    assert "<path" in picture and "<script" not in picture


def test_show_refuses_what_it_cannot_draw(cli):
    save(Clique(nx.empty_graph(401), 2), "graph.json")
    cli("show", "graph.json", "-o", "picture.png").refused("pictures cover")
    cli("list", "-o", "graph.txt").refused(".svg")
