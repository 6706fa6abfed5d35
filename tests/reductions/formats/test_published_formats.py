"""Graphs, covers and knapsacks in the layouts of their collections, and packed files."""

import gzip
import lzma
import random
from pathlib import Path

import networkx as nx
import pytest
from helpers import decided

from exact import limits
from reductions import InputError, load
from reductions.problems import Knapsack, Partition, Sat, SetCover, SubsetSum

HCP = "NAME: a\nTYPE : HCP\nDIMENSION: 4\nEDGE_DATA_FORMAT : {}\nEDGE_DATA_SECTION\n{}\n-1\nEOF\n"
SQUARE = HCP.format("EDGE_LIST", "1 2\n2 3\n3 4\n4 1")
RUDY = "4 3\n1 2 1\n2 3 -1\n1 3 2.5\n"
COVER = " 2 3\n 1 1\n 1\n 2 1 2\n 1\n 3\n"
ITEMS = "3 5\n4 3\n3 2\n5 4\n"
PISINGER = "knapPI_1_3_1000_1\nn 3\nc 5\nz 7\ntime 0.00\n1,4,3,1\n2,3,2,1\n3,5,4,0\n-----\n\n"
BINARY = b"11\np edge 3 3\n\x00\x80\xc0"
LISTS = "name\ttarget\tnumbers\na\t5\t1 2 3\nb\t9\t4 4\n"


def read(name, content, **options):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return load(name, **options)


def edges(graph):
    return {frozenset(edge) for edge in graph.edges}


@pytest.mark.parametrize("pack", [gzip.compress, lzma.compress])
def test_packed_files(pack, cli):
    assert read("a.cnf.gz", pack(b"p cnf 2 1\r\n1 -2 0\r\n")) == Sat(2, [[1, -2]])
    assert read("a.kp.xz", pack(ITEMS.encode())) == read("a.kp", ITEMS)
    Path("cut.gz").write_bytes(pack(b"p cnf 2 1\n1 -2 0\n")[:-9])
    cli("solve", "cut.gz").refused("cut.gz", "cannot unpack")


def test_the_size_limit_holds_after_unpacking(cli):
    Path("a.gz").write_bytes(gzip.compress(b" " * 2**20) * (limits.FILE_BYTES // 2**20 + 1))
    cli("solve", "a.gz").refused("limit")


@pytest.mark.parametrize("n", [2, 9, 70])
def test_what_networkx_writes(n):
    graph = nx.gnm_random_graph(n, 2 * n, seed=n)
    nx.write_graph6(graph, "a.g6")
    nx.write_edgelist(graph, "a.edges")
    for name in ("a.g6", "a.edges"):
        assert edges(load(name, "clique").graph) == edges(graph)
    nx.write_weighted_edgelist(nx.Graph([("a", "b", {"weight": 0.5})]), "a.edgelist")
    assert decided(load("a.edgelist", "max-cut")).optimum == 0.5


@pytest.mark.parametrize("text", [SQUARE, HCP.format("ADJ_LIST", "1 2 4 -1\n3 2\n4 -1")])
def test_hcp(text):
    problem = read("tour.txt", text)
    assert problem.name == "hamiltonian-cycle"
    assert edges(problem.graph) == edges(nx.cycle_graph([1, 2, 3, 4]))


def test_files_of_bare_numbers_are_known_by_their_counts():
    assert decided(read("a.txt", RUDY)).optimum == 3.5
    assert read("a.txt", COVER) == SetCover([1, 2], [[1], [1], [2]])
    assert decided(read("a.txt", COVER.replace(" 1 1\n 1\n", "7 4 2\n"))).optimum == 6
    for text in (ITEMS, ITEMS + "1 1 0\n", PISINGER):
        assert read("a", text, k=7) == Knapsack([3, 2, 4], [4, 3, 5], 5, 7)


def test_one_list_of_many():
    assert read("a.tsv", LISTS, row=2) == SubsetSum([4, 4], 9)
    assert read("a.tsv", LISTS.replace("target", "gap"), row=1) == Partition([1, 2, 3])


@pytest.mark.parametrize(
    ("name", "content", "options", "words"),
    [
        ("a.b", BINARY, [], ["--problem"]),
        ("a.b", BINARY[:-1], ["--problem=clique"], ["3 bytes"]),
        ("a.b", BINARY[:-1] + b"\xa0", ["--problem=clique"], ["loop"]),
        ("a.g6", "Bw\nBw\n", ["--problem=clique"], ["2 graphs"]),
        ("a.g6", "Bww\n", ["--problem=clique"], ["length"]),
        ("a.edges", "from to\n1 2\n", ["--problem=clique"], ["line 1", "title"]),
        ("a.edges", "1 2\n2 2\n", ["--problem=clique"], ["line 2", "different"]),
        ("a.txt", "3 2\n1 2\n1 3\n", ["--problem=clique"], ["counts or an edge"]),
        ("a.rudy", RUDY[:-8], [], ["3 edges", "has 2"]),
        ("a.rudy", RUDY.replace("2 3", "2 1"), [], ["line 3", "listed before"]),
        ("a.rudy", RUDY, ["--problem=clique"], ["weight"]),
        ("a.hcp", SQUARE.replace("HCP", "TSP"), [], ["TSP"]),
        ("a.hcp", SQUARE.replace("EOF", "FIXED_EDGES :\n1 2"), [], ["FIXED_EDGES"]),
        ("a.hcp", SQUARE[:-8], [], ["-1"]),
        ("a.scp", COVER + "1", [], ["more numbers"]),
        ("a.scp", COVER[:-3], [], ["row 2"]),
        ("a.kp", ITEMS + "1 1\n", [], ["3 items", "has 4"]),
        ("a.csv", PISINGER * 2, [], ["2 knapsacks"]),
        ("a.tsv", LISTS, ["--problem=partition"], ["--row"]),
    ],
)
def test_bad_files(cli, name, content, options, words):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    cli("solve", name, *options).refused(name, *words)


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.hcp", SQUARE.encode(), None),
        ("a", RUDY.encode(), None),
        ("a.scp", COVER.encode(), None),
        ("a.kp", PISINGER.encode(), None),
        ("a.kp", ITEMS.encode(), None),
        ("a.b", BINARY, "clique"),
        ("a.g6", b"DQc\n", "clique"),
        ("a", b"0 1\n1 2\n", "clique"),
    ],
)
def test_a_mangled_file_is_read_or_refused(name, content, problem):
    rng, refused = random.Random(0), 0
    for _ in range(150):
        start, piece = rng.randrange(len(content)), bytes(rng.choices(b"019-.,:#~ \n\0\xff", k=2))
        try:
            read(
                name, content[:start] + piece + content[start + rng.randrange(5) :], problem=problem
            )
        except InputError:
            refused += 1
    assert refused


def test_the_published_files(published):
    graphs = published / "graph"
    text, binary = (load(graphs / f"johnson8-2-4.clq{b}", "clique") for b in ("", ".b"))
    assert edges(text.graph) == edges(binary.graph)
    for name, problem, n, m in [
        ("graph/G11.txt", "max-cut", 800, 1600),
        ("graph/g05_60.0", "max-cut", 60, 885),
        ("graph/alb1000.hcp", "hamiltonian-cycle", 1000, 1998),
        ("sets/scpe1.txt", "set-cover", 50, 500),
        ("programs/stein27_inf.lp", "mixed-program", 27, 119),
        ("knapsack/knapPI_3_1000_1000_1", "knapsack", 1000, None),
    ]:
        instance = load(published / name)
        assert (instance.name, instance.sizes()["n"], instance.sizes().get("m")) == (problem, n, m)
    assert decided(load(published / "knapsack/knapPI_1_100_1000_1")).optimum == 9147
    assert decided(load(published / "numbers/subset-sum-burkardt.tsv", row=3)).answer == "yes"
