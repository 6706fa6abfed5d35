import csv
import shutil
from pathlib import Path

import pytest
from helpers import ROOT


@pytest.fixture
def course():
    Path("course/late").mkdir(parents=True)
    shutil.copy(ROOT / "examples" / "integer_knapsack.py", "course/late/bo.py")
    right = (ROOT / "examples" / "halve.py").read_text()
    Path("course/al.py").write_text("import networkx\nnetworkx.Graph = None\n" + right)
    Path("course/broken.py").write_text("def (")
    Path("course/exits.py").write_text("import os\nos._exit(0)")
    Path("course/=1+1.py").write_bytes(b"\xff")
    shutil.copy(ROOT / "examples" / "three_forests.py", "course/cy.py")


def test_a_folder_has_a_row_for_each_reduction_and_each_broken_file(cli, course):
    assert cli("verify", "course", "--csv", "marks.csv", "--jobs=1").status == 1
    with open("marks.csv", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(row["file"], row["id"], row["verdict"]) for row in rows] == [
        ("course/=1+1.py", "'=1+1", "error"),
        ("course/al.py", "halve", "holds"),
        ("course/broken.py", "broken", "error"),
        ("course/cy.py", "add_triangles", "refuted"),
        ("course/exits.py", "exits", "error"),
        ("course/late/bo.py", "as_knapsack", "refuted"),
    ]
    assert int(rows[1]["yes"]) > 100 and "SyntaxError" in rows[2]["explanation"]


def test_no_output_replaces_an_input(cli, course):
    Path("seen.html").write_text("{}")
    cli("verify", "course/al.py::halve", "--report", "course/al.py").refused("input")
    cli("verify", "course", "--csv", "course/cy.py").refused("input")
    cli("verify", "course/al.py", "--replay", "seen.html", "--report", "seen.html").refused("input")


def test_endings_and_options_with_no_effect_are_refused(cli, course):
    Path("nothing").mkdir()
    cli("verify", "thm4", "--report", "page.pdf").refused("page.pdf", "must end in")
    cli("verify", "thm4", "--csv", "marks.xlsx").refused(".csv")
    cli("verify", "course/al.py", "--replay", "x.json", "--deep").refused("--deep")
    cli("verify", "nothing").refused("no .py file")
