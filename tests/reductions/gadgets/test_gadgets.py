import json
import random
from itertools import combinations, permutations, product
from pathlib import Path

import networkx as nx
import pytest
from helpers import decided

from exact import limits
from reductions import Gadget, InputError, check, load, problem, save, solve, verify
from reductions.problems import (
    Coloring,
    HamiltonianCycle,
    IndependentSet,
    Max2Sat,
    MaxCut,
    Qubo,
    Sat,
    SetCover,
    VertexCover,
)


def crossover_graph():
    graph = nx.wheel_graph(5)
    for i, port in enumerate("NESW"):
        graph.add_edge(port, i + 1)
        nx.add_star(graph, [f"c{i}", i + 1, port, "NESW"[(i + 1) % 4]])
    return graph


def crossing(n, e, s, w):
    return n == s and e == w


def verdict_on(gadget):
    (verdict,) = verify(gadget)
    assert check(gadget, json.loads(json.dumps(verdict.certificate)))
    return verdict


def test_the_crossover():
    gadget = Gadget(Coloring(crossover_graph(), 3), list("NESW"), implements=crossing, planar=True)
    assert verdict_on(gadget).evidence == ["proved"] and len(gadget.table()) == 9


def test_a_missing_edge_is_refuted_with_the_ports_values():
    graph = crossover_graph()
    graph.remove_edge(0, 1)
    verdict = verdict_on(Gadget(Coloring(graph, 3), list("NESW"), implements=crossing))
    assert verdict.failure == "behaviour" and not crossing(
        *verdict.counterexample["ports"].values()
    )


def test_the_order_of_the_ports_matters_for_planarity():
    gadget = Gadget(Coloring(crossover_graph(), 3), list("NSEW"), planar=True)
    assert verdict_on(gadget).failure == "planar"


def test_planarity_agrees_with_networkx_and_neither_proof_carries_over():
    results = {}
    for seed in range(30):
        graph = nx.gnm_random_graph(7, 11, seed=seed)
        gadget = Gadget(VertexCover(graph), [0, 1, 2], planar=True)
        framed = nx.compose(graph, nx.complete_graph([0, 1, 2, "outside"]))
        result = results[gadget.instance.graph] = decided(gadget)
        assert (result.answer == "yes") == nx.is_planar(framed)
    for a, b in permutations(list(results.values())[:12], 2):
        if a.answer != b.answer:
            forged = {**b.certificate["proof"], "planarity": a.certificate["proof"]["planarity"]}
            assert not check(b.problem, a.certificate | {"proof": forged})
    assert {result.answer for result in results.values()} == {"yes", "no"}


def test_seven_of_ten():
    ten = [[1], [2], [3], [4], [-1, -2], [-1, -3], [-2, -3], [1, -4], [2, -4], [3, -4]]
    gadget = Gadget(Max2Sat(4, ten), [1, 2, 3], implements=lambda a, b, c: a or b or c)
    assert gadget.table() == {row: 6 + any(row) for row in product((0, 1), repeat=3)}
    assert "with the value 7" in verdict_on(gadget).details[0]["text"]


@pytest.mark.parametrize("kind", [IndependentSet, VertexCover])
@pytest.mark.parametrize(("edges", "holds"), [(3, True), (5, True), (2, False)])
def test_an_odd_path_replaces_an_edge(kind, edges, holds):
    edge = Gadget(kind(nx.path_graph(2)), [0, 1])
    result = decided(Gadget(kind(nx.path_graph(edges + 1)), [0, edges], replaces=edge))
    assert (result.answer == "yes", result.facts.get("adds")) == (
        holds,
        edges // 2 if holds else None,
    )


def test_a_proved_swap_is_right_in_random_contexts():
    rng, swaps = random.Random(0), 0
    for _ in range(300):
        kind = rng.choice([IndependentSet, VertexCover])
        a, b = (nx.gnp_random_graph(rng.randint(2, 5), 0.5, rng) for _ in range(2))
        result = solve(Gadget(kind(a), [0, 1], replaces=Gadget(kind(b), [0, 1])))
        if result.answer == "yes":
            swaps += 1
            outside = nx.relabel_nodes(nx.gnp_random_graph(5, 0.4, rng), {v: -v for v in (2, 3, 4)})
            new, old = (solve(kind(nx.compose(g, outside))).optimum for g in (a, b))
            assert new - old == result.facts["adds"]
    assert swaps > 20


@pytest.mark.parametrize("tangled", [False, True])
def test_tables_and_parsimony_agree_with_brute_force(tangled, monkeypatch):
    if tangled:
        monkeypatch.setattr(limits, "ELIMINATION_CELLS", 0)
    rng, answers = random.Random(1), set()
    for _ in range(12 if tangled else 60):
        terms = {pair: rng.choice([-2, 0, 1, "1/2", 2**70]) for pair in combinations(range(5), 2)}
        instance, best = Qubo(terms), {}
        for x in product((0, 1), repeat=5):
            value = sum(w * x[u] * x[v] for (u, v), w in instance.terms.items())
            best.setdefault((x[3], x[1]), []).append(value)
        assert Gadget(instance, [3, 1]).table() == {row: min(own) for row, own in best.items()}
        least = min(map(min, best.values()))
        rows = [row for row, own in best.items() if least in own]
        result = decided(Gadget(instance, [3, 1], implements=rows, parsimonious=True))
        assert (result.answer == "yes") == all(best[row].count(least) == 1 for row in rows)
        answers.add(result.answer)
    assert answers == {"yes", "no"}


def test_formulas_cuts_sets_and_a_users_model():
    @problem
    class Sum:
        top: int

        def model(self, m):
            x = m.ints("abc", 1, self.top)
            m.require(x["a"] + x["b"] == x["c"])
            return x

    for instance, ports, relation in [
        (Sat(3, [[-3, 1], [-3, 2], [3, -1, -2]]), [1, 2, 3], lambda a, b, c: c == a * b),
        (MaxCut(nx.complete_graph(3)), [0, 1, 2], lambda *sides: len(set(sides)) == 2),
        (SetCover([0, 1], [[0], [1], [0, 1]]), [0, 2], lambda first, both: both and not first),
        (Sum(4), "ac", lambda a, c: a < c),
    ]:
        assert decided(Gadget(instance, ports, implements=relation)).answer == "yes"
        negated = Gadget(instance, ports, implements=lambda *row, r=relation: not r(*row))
        assert decided(negated).facts["failure"] == "behaviour"


def test_the_paths_through_garey_and_johnsons_rails():
    graph = nx.Graph([((u, a), (1 - u, b)) for u in (0, 1) for a, b in ((0, 2), (3, 5))])
    for u in (0, 1):
        nx.add_path(graph, [(u, step) for step in range(6)])
    a, b, c, d = ports = [(0, 0), (0, 5), (1, 0), (1, 5)]
    rows = {(b, a, None, None), (None, None, d, c), (b, a, d, c)}
    gadget = Gadget(HamiltonianCycle(graph), ports, implements=rows)
    assert set(gadget.table()) == rows and decided(gadget).answer == "yes"
    save(gadget, "rails.json")
    assert load("rails.json") == gadget


@pytest.mark.parametrize("kind", [IndependentSet, lambda graph: Coloring(graph, 3)])
def test_twelve_ports_on_two_hundred_nodes(kind):
    grid = nx.grid_2d_graph(4, 50)
    ports = [(0, 4 * i) for i in range(6)] + [(3, 4 * i + 25) for i in range(6)]
    table = Gadget(kind(grid), ports).table()
    if kind is IndependentSet:  # one side of the grid has the first six, and the other the rest too
        assert table[(1,) * 12] == 100 and len(table) == 2**12
    else:
        assert len(table) == 3**12


def test_bad_gadgets_are_refused_at_once():
    path = nx.path_graph(30)
    for arguments, words in [
        ((VertexCover(path), range(21)), "ports is 21"),
        ((Coloring(path, 3), range(13)), "rows in the table"),
        ((Coloring(path), [0]), "needs its bound"),
        ((VertexCover(path), [0, 0]), "twice"),
        ((VertexCover(path), ["x"]), "'x' is not in the instance"),
    ]:
        with pytest.raises(InputError, match=words):
            Gadget(*arguments)


def test_a_table_cannot_be_forged():
    gadget = Gadget(VertexCover(nx.path_graph(4)), [0, 3], implements=lambda a, b: a != b)
    honest = decided(gadget).certificate
    assert honest["answer"] == "no" and not check(gadget, honest | {"answer": "yes"})
    for table in ({"rule": "elimination", "order": [1]}, {"rule": "rows", "rows": []}):
        assert not check(gadget, honest | {"proof": {"table": table}})


def test_a_file_of_gadgets_from_the_command_line(cli):
    Path("mine.py").write_text(
        "import networkx as nx\nfrom reductions import Gadget\n"
        "from reductions.problems import MaxCut\n"
        "edge = Gadget(MaxCut(nx.path_graph(2)), [0, 1])\n"
        "long = Gadget(MaxCut(nx.path_graph(4)), [0, 3], replaces=edge)\n"
    )
    (result,) = cli("verify", "mine.py", "--certificate", "proof.json", "--json").json["results"]
    assert (result["id"], result["evidence"]) == ("long", ["proved"])
    assert cli("check", "mine.py::long", "proof.json", "--json").json["adds"] == 2
    save(Gadget(MaxCut(nx.path_graph(3)), [0, 2], implements=[(0, 1), (1, 0)]), "saved.json")
    assert cli("verify", "saved.json", "--json").json["results"][0]["failure"] == "behaviour"
