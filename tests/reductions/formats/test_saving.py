"""An instance comes back from its file as it was, or is not saved."""

from collections import Counter, namedtuple
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import pytest
from helpers import ROOT, decided

from reductions import InputError, check, load, problem, save
from reductions.problems import (
    Clique,
    Coloring,
    ExactCover,
    HamiltonianCycle,
    Representation,
    SetCover,
)

Pair = namedtuple("Pair", "a b")


@problem
class Holder:
    value: Any


def again(instance):
    save(instance, "file.json")
    return load("file.json", type(instance))


@pytest.mark.parametrize(
    "value",
    [
        [(0, 1), [2, (3,)]],
        ([1], ()),
        {"b": [1], (1, 2): {3}, frozenset([(4,)]): None},
        [0.1, Fraction(1, 3), "0.1", "1/3", "1e5", "12", True, range(1, 9, 2)],
        np.array([[1, 2], [3, 4]]),
        np.array([0.5, 0.1]),
        np.array([2**62, 2**64], dtype=object),
        [Fraction(2)],
    ],
    ids=repr,
)
def test_values(value):
    assert repr(again(Holder(value)).value) == repr(value)


def test_huge_numbers():
    assert again(Holder([-(10**5000), "9" * 5000])).value == [-(10**5000), "9" * 5000]


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_graphs(kind):
    graph = kind([(1, 0), (1, 0), ((2, "a"), 1, {"weight": Fraction(5, 2)})], root=1)
    graph.add_node("alone", colours=[1, 2])
    back = again(Holder(graph)).value
    assert type(back) is kind and nx.utils.graphs_equal(back, graph)


@pytest.mark.parametrize("value", [1j, Counter("a"), Pair(1, 2)], ids=repr)
def test_what_json_cannot_hold_is_not_saved(value):
    with pytest.raises(InputError, match="cannot hold"):
        save(Holder([value]), "file.json")
    assert not Path("file.json").exists()


def test_a_hand_written_file_follows_the_annotations():
    Path("mine.py").write_text(
        "from reductions import problem\n"
        "@problem\n"
        "class Mine:\n"
        "    pairs: list[tuple[int, float]]\n"
    )
    Path("file.json").write_text('{"format": 1, "problem": "mine", "pairs": [[1, 0.5]]}')
    assert load("file.json", using="mine.py").pairs == [(1, Fraction(1, 2))]
    with pytest.raises(InputError, match="--using"):
        load("file.json")


def test_a_witness_of_any_type_is_checked():
    @problem
    class Product:
        n: int

        def candidates(self):
            return (Pair(a, b) for a in range(2, self.n) for b in range(2, self.n))

        def is_solution(self, pair):
            return pair.a * pair.b == self.n

    assert not check(Product(7), decided(Product(6)).certificate)


def test_numpy_elements_keep_their_order():
    sets = [np.arange(i, i + 2) for i in range(12)]
    instance = ExactCover(np.arange(13), sets)
    assert again(instance).constraints() == instance.constraints()


@pytest.mark.parametrize(
    "nodes", ['1.5, "1.5"', "null", '{"tuple": [{"list": []}]}', '{"text": [1]}', '{"graph": 1}']
)
def test_bad_names_are_refused(cli, nodes):
    graph = f'{{"nodes": [{nodes}], "edges": []}}'
    Path("g.json").write_text(f'{{"format": 1, "problem": "clique", "k": 1, "graph": {graph}}}')
    cli("solve", "g.json").refused("g.json")


NAMES = [frozenset([1, 2]), object(), 0.1, "0.1", (None, frozenset([b"a"])), Fraction(1, 3)]
COMPLETE = nx.complete_graph(NAMES)


@pytest.mark.parametrize(
    "instance",
    [
        Clique(COMPLETE, 6),
        Coloring(COMPLETE, 6),
        HamiltonianCycle(COMPLETE),
        SetCover(NAMES, [NAMES[:3], NAMES[2:]], 2),
        Representation([([name], 1) for name in NAMES], 1),
    ],
    ids=lambda instance: instance.name,
)
def test_any_name_survives_in_a_certificate(instance):
    result = decided(instance)
    assert result.answer == "yes" and check(again(instance), result.certificate)


def test_a_stored_file_of_every_tag_opens():
    stored = load(ROOT / "tests" / "stored" / "1" / "holder.json", Holder)
    *values, graph = stored.value
    assert repr(values) == repr(
        [(1, [2]), {3}, frozenset("a"), {1: [0.5]}, Fraction(1, 3), "0.5", range(2), np.arange(2)]
    )
    assert list(graph.edges(data="weight")) == [(1, 0, 7)] and graph.is_directed()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ('"problem": "partition", "numbers": {"range": [1000000000000]}', "must be a list"),
        ('"problem": "representation", "k": 1, "items": [{"x": [null], "y": 1}]', "a name"),
    ],
)
def test_a_built_in_problem_takes_no_range_and_no_null(cli, fields, cause):
    Path("file.json").write_text(f'{{"format": 1, {fields}}}')
    cli("solve", "file.json").refused(cause)


def test_a_subclass_of_a_graph_problem_keeps_its_fields():
    @dataclass
    class Rooted(Clique):
        root: int

    assert again(Rooted(nx.path_graph(3), 2, root=1)).root == 1
