"""The manual's examples run, in the order of their page.

A block after "Save … as `NAME`:" is a file, and any other Python block is run. A console block
has commands, each followed by lines that it must print.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:Save \w+ as `(\S+)`:\n\n)?^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def run(command, **options):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        command, env={**os.environ, "PATH": path}, capture_output=True, text=True, **options
    )


@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if re.search("```(console|python)", p.read_text())],
    ids=lambda p: p.name,
)
def test_examples(page):
    shutil.copytree(ROOT / "instances", "instances")
    for name, language, text in BLOCK.findall(page.read_text()):
        if name:
            Path(name).write_text(text)
        elif language == "python":
            done = run([sys.executable, "-c", text])
            assert done.returncode == 0, done.stderr
        for example in text.split("$ ")[1:] if language == "console" else ():
            command, *expected = example.splitlines()
            done = run(command, shell=True)
            assert done.returncode == ("holds: 0, refuted: 1" in example), done.stdout + done.stderr
            assert set(expected) <= set(done.stdout.splitlines()), done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, heading in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page.read_text()):
        headings = re.findall(r"^#+ (.*)", (page.parent / target).read_text(), re.MULTILINE)
        assert heading in ["", *(each.lower().replace(" ", "-") for each in headings)]
