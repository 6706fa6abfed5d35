"""What a user puts in a paper: gadgets, counterexamples, TikZ, DOT and the appendix."""

import json
import shutil
import subprocess
from pathlib import Path

import networkx as nx
import pytest

import reductions
from reductions import Gadget, catalogue, save, show, solve, verify, write_report
from reductions.builtin import all_reductions
from reductions.drawing.instances import instance_diagram
from reductions.drawing.latex import escaped
from reductions.problems import (
    Coloring,
    HamiltonianCycle,
    IndependentSet,
    Knapsack,
    Partition,
    Qubo,
    Sat,
    SetCover,
)
from reductions.verifier.verdict import Verdict

AWKWARD = '\\undefined{ $x_1^2 & 50% #~ "<b>" ]* ^^5c é 中\n\n\\'
MINE = """
import networkx as nx
from reductions import Gadget, problem, reduction
from reductions.problems import IndependentSet, Sat, VertexCover

@problem
class Dominating:
    graph: nx.Graph
    k: int

    def model(self, m):
        chosen = m.bools(self.graph)
        for v in self.graph:
            m.require(sum(chosen[u] for u in [v, *self.graph[v]]) >= 1)
        m.minimize(sum(chosen.values()), bound=self.k)
        return chosen

@reduction(VertexCover, Dominating, precondition=lambda s: not list(nx.isolates(s.graph)))
def same(source):
    return Dominating(source.graph, source.k)

edge = Gadget(IndependentSet(nx.path_graph(2)), ports=[0, 1])
path = Gadget(IndependentSet(nx.path_graph(4)), ports=[0, 3], replaces=edge)
thm10 = Gadget(Sat(3, [[1, 3], [2, -3]]), ports=[1, 2], implements=lambda a, b: a != b)
"""


def needs(*programs):
    missing = [each for each in programs if not shutil.which(each)]
    return pytest.mark.skipif(bool(missing), reason=f"not on the path: {missing}")


def compiled(name):
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", name]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=100)
    assert done.returncode == 0, done.stdout[-2000:]
    assert "Missing character" not in Path(name).with_suffix(".log").read_text(errors="replace")
    command = ["pdftotext", Path(name).with_suffix(".pdf"), "-"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def awkward_gadget():
    graph = nx.relabel_nodes(nx.cycle_graph(3), {0: AWKWARD, 1: "[a]&amp;", 2: "*"})
    return Gadget(Coloring(graph, 3), [AWKWARD, "*"], implements=lambda a, b: a != b, planar=True)


def test_show_prints_a_gadgets_table(cli):
    Path("mine.py").write_text(MINE)
    shown = cli("show", "mine.py::edge", "--json", "-o", "edge.svg").json
    assert {tuple(row["ports"]): row["value"] for row in shown["table"]} == {
        (0, 0): 0,
        (0, 1): 1,
        (1, 0): 1,
    }
    assert "<path" in Path("edge.svg").read_text()
    cli("show", "mine.py::nothing").refused("name one")
    cli("show", "mine.py::same", "-o", "same.svg").refused("can be drawn")
    save(Gadget(IndependentSet(nx.empty_graph(7)), range(7)), "long.json")
    lines = cli("show", "long.json").out.splitlines()
    assert lines[lines.index("table:") + 2].split() == [*"1111111", "7"]
    assert "96 more rows" in lines[-1]
    assert len(cli("show", "long.json", "--json").json["table"]) == 128


def test_a_counterexample_to_a_users_problem_is_drawn_from_its_verdict_and_its_folder(cli):
    Path("mine.py").write_text(MINE)
    (verdict,) = verify("mine.py::same", out="found")
    source, target = verdict.diagrams
    assert (source.title, target.title) == ("source: vertex-cover, NO", "target: dominating, YES")
    chosen = [node.label for node in target.nodes if node.tone is not None]
    assert chosen == list(map(str, verdict.certificate["target"]["witness"])) != []
    assert "diagrams" not in verdict.to_json()
    show(verdict, "verdict.dot")
    cli("show", verdict.saved).refused("--using")
    shown = cli("show", verdict.saved, "--using=mine.py", "-ofolder.dot", "--json").json
    assert (shown["source"]["answer"], shown["target"]["answer"]) == ("no", "yes")
    assert Path("folder.dot").read_text() == Path("verdict.dot").read_text()
    forged = verdict.certificate["target"] | {"witness": []}
    Path(verdict.saved, "target.cert.json").write_text(json.dumps(forged))
    cli("show", verdict.saved, "--using=mine.py").refused("rejected")
    cli("show", "found").refused("source.json")


@pytest.mark.parametrize(
    "problem, filled",
    [
        (Sat(3, [[1], [-2], [-1, 3]]), ["x1", "x3"]),
        (Knapsack([1, 2, 3], [6, 10, 12], 5), ["2", "3"]),
        (SetCover([0, 1, 2], [[0], [1, 2], [2]], 2), ["S0", "S1"]),
        (Qubo({("a", "a"): -1, ("a", "b"): 3}, -1), ["a"]),
        (Partition([10**5000, 1, 10**5000]), []),
    ],
    ids=lambda each: getattr(each, "name", ""),
)
def test_the_solution_is_filled(problem, filled):
    diagram = instance_diagram(problem, "", solve(problem).certificate)
    assert [node.label for node in diagram.nodes if node.tone is not None] == filled


def test_a_problem_without_a_model_is_drawn_even_if_its_hints_are_wrong():
    @reductions.problem
    class Matching:
        weights: list[int]
        graph: nx.Graph

        def is_solution(self, edges):
            return nx.is_perfect_matching(self.graph, edges)

        def candidates(self):
            return [set(nx.max_weight_matching(self.graph))]

    problem = Matching("none", nx.path_graph(4))
    diagram = instance_diagram(problem, "", solve(problem).certificate)
    assert [edge.marked for edge in diagram.edges] == [True, False, True]
    assert "weights = none" in diagram.caption


def test_a_cycle_is_marked():
    problem = HamiltonianCycle(nx.Graph([(0, 1), (1, 2), (2, 3), (3, 0), (0, 2)]))
    edges = instance_diagram(problem, "", solve(problem).certificate).edges
    assert [(e.u, e.v) for e in edges if not e.marked] == [(0, 2)]


def test_the_page_tells_gadgets_from_claims_and_instances():
    Path("mine.py").write_text(MINE)
    verdicts = verify("mine.py::path", "mine.py::thm10")
    write_report([*verdicts, Verdict("broken.py", "error", explanation="line 3")], "page.html")
    page = Path("page.html").read_text()
    assert page.count("<img") == page.count('class="rows"') == 2
    assert "1 could not be run" in page and "line 3" in page
    assert not any(words in page for words in ("Sundaram", "unexpected", "instance file"))


def test_a_part_is_drawn_once_for_all_signs():
    parts = show(all_reductions()["3-sat-to-max-2-sat"], "parts.dot")["parts"]
    assert sum("width 3" in title for title in parts) == 1
    assert Path("parts.dot").read_text().count("subgraph") == len(parts)


@needs("pdflatex", "pdftotext")
def test_latex_compiles_alone_and_inside_a_paper():
    root = Path(reductions.__file__).parent.parent
    sources = (path for name in ("exact", "reductions") for path in (root / name).rglob("*.py"))
    ours = " ".join(sorted({c for path in sources for c in path.read_text() if not c.isascii()}))
    assert "U+" not in escaped(ours)
    verdicts = verify(awkward_gadget(), "prop18.line")
    verdicts.append(Verdict(AWKWARD, "error", statement=ours, explanation=AWKWARD + "9" * 10**4))
    write_report(verdicts, "appendix.tex")
    text = compiled("appendix.tex")
    assert all(words in text for words in ("prop18.line: holds", "$x", "& 50% #", "U+4E2D"))
    show(awkward_gadget(), "gadget.tex")
    catalogue("graph.tex")
    Path("paper.tex").write_text(
        r"\documentclass{article}\usepackage{amssymb,tikz}\begin{document}"
        r"\begin{figure}\input{gadget}\end{figure}\input{graph}\input{appendix}Finis\end{document}"
    )
    text = compiled("paper.tex")
    assert all(words in text for words in ("A gadget for coloring", "subset-sum", "Finis"))


@needs("dot")
def test_graphviz_reads_the_names_as_text():
    show(awkward_gadget(), "gadget.dot")
    done = subprocess.run(["dot", "-Tjson", "gadget.dot"], capture_output=True, check=True)
    drawn = json.loads(done.stdout)
    nodes = [each for each in drawn["objects"] if "shape" in each]
    texts = [step["text"] for node in nodes for step in node["_ldraw_"] if "text" in step]
    assert texts == [AWKWARD.replace("\n", "?"), "[a]&amp;", "*"] and len(drawn["edges"]) == 3
    assert [node["shape"] for node in nodes] == ["doublecircle", "circle", "doublecircle"]
