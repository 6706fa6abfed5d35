"""The built-in reductions, and the manual's table of them."""

import random

import networkx as nx
import pytest
from helpers import ROOT, random_instance

from reductions import verify
from reductions.builtin import all_reductions
from reductions.core.reduction import parameters_of
from reductions.problems import ThreeColoring, all_problems


def in_the_manual():
    """Each name, and whether it is in bold."""
    table = (ROOT / "docs" / "problems.md").read_text().partition("| from | to |")[2]
    found = {}
    for row in table.strip().splitlines()[1:]:
        source, targets = row.strip("| ").split(" | ")
        found |= {f"{source}-to-{each.strip('*')}": "*" in each for each in targets.split(", ")}
    return found


@pytest.mark.parametrize("name", all_reductions())
def test_each_holds_on_another_seed_with_the_evidence_that_the_manual_gives(name, shorter_search):
    (verdict,) = verify(name, seed=1)
    assert verdict.verdict == "holds", verdict
    assert ("proved" in verdict.evidence) == in_the_manual()[name]


def test_each_has_its_own_file_and_a_place_in_the_manual():
    def plain(name):
        return name.replace("3", "three").replace("-", "").replace("_", "")

    files = {plain(path.stem) for path in (ROOT / "reductions" / "builtin").glob("[a-z]*.py")}
    assert files == set(map(plain, all_reductions()))
    assert in_the_manual().keys() == all_reductions().keys()


def test_each_size_bound_gives_the_measures_that_the_next_step_needs():
    steps, rng = all_reductions().values(), random.Random(0)
    for first in steps:
        given = first.bounds(random_instance(first.source, rng, 3).sizes())
        for second in (each for each in steps if each.source is first.target):
            assert set(parameters_of(second.size)) <= given.keys(), (first.name, second.name)


def test_sat_leads_to_every_problem_but_these():
    graph = nx.DiGraph((each.source.name, each.target.name) for each in all_reductions().values())
    apart = all_problems().keys() - nx.descendants(graph, "sat")
    assert apart == {"sat", "game", "max-sat", "mixed-program"}


@pytest.mark.parametrize("seed", range(8))
def test_any_graph_is_drawn_without_crossings(seed):
    """The verifier's graphs are small. Making the output checks that it is planar."""
    step = all_reductions()["3-coloring-to-planar-3-coloring"]
    graph = nx.random_partition_graph([4, 4, 4], 0, 0.5, seed)
    source = ThreeColoring(nx.Graph(list(graph.edges)))
    colours = {v: v // 4 for v in source.graph}
    assert step(source).is_solution(step.forward_map(source, colours))
