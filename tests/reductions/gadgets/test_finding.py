import json
import random
from fractions import Fraction
from itertools import combinations, product

import networkx as nx
import pytest
from helpers import damaged_numbers

from exact import limits
from reductions import (
    Gadget,
    InputError,
    check,
    classify,
    find,
    least_constant,
    local_reduction,
    reduction,
    solve,
)
from reductions.problems import Coloring, IndependentSet, Max2Sat, Partition, SubsetSum, ThreeSat

EVEN, ODD, CLAUSE = "000,011,101,110", "001,010,100,111", "001,010,011,100,101,110,111"
TRIPLES = list(product((0, 1), repeat=3))
RELATIONS = [rows for size in range(1, 9) for rows in combinations(TRIPLES, size)]


def confirmed(found):
    checked = check(found.subject, json.loads(json.dumps(found.certificate)))
    assert checked, checked.reason
    return found.facts


@pytest.mark.parametrize(
    ("rows", "to", "alpha"),
    [
        (EVEN, "max-cut", 8),
        (ODD, "max-cut", 9),
        (EVEN, "max-dicut", Fraction(13, 2)),
        (ODD, "max-dicut", Fraction(13, 2)),
        (EVEN, "max-2-sat", 11),
        (ODD, "max-2-sat", 11),
        (CLAUSE, "max-2-sat", Fraction(7, 2)),
    ],
)
def test_the_published_ratios(rows, to, alpha):
    found = find(rows, to)
    assert confirmed(found)["optimal"] and found.alpha == alpha


@pytest.mark.parametrize("to", ["max-cut", "max-dicut", "max-2-sat"])
def test_every_relation_on_two_bits_has_a_best_ratio(to):
    for size in range(1, 5):
        for rows in combinations(product((0, 1), repeat=2), size):
            assert confirmed(find(rows, to))["optimal"], rows


@pytest.mark.parametrize(
    ("predicate", "auxiliaries"),
    [
        (lambda a, b, c: c == a * b, 0),
        (lambda a, b, c, total, carry: a + b + c == total + 2 * carry, 0),
        (lambda a, b, c: a ^ b ^ c, 1),
        (lambda a, b, c, d: a ^ b ^ c ^ d, 1),
        (lambda a, b, c: a or b or c, 1),
    ],
)
def test_the_published_penalties(predicate, auxiliaries):
    facts = confirmed(find(predicate, "qubo"))
    assert (facts["auxiliaries"], facts["optimal"], facts["smallest_coefficients"]) == (
        auxiliaries,
        True,
        True,
    )


def closed(rows, arity, operation):
    return all(tuple(map(operation, *chosen)) in rows for chosen in product(rows, repeat=arity))


def schaefer(rows):
    conditions = [(2, min), (2, max), (3, lambda *x: int(sum(x) > 1)), (3, lambda *x: sum(x) % 2)]
    return (0, 0, 0) in rows or (1, 1, 1) in rows or any(closed(rows, *each) for each in conditions)


def test_all_relations_on_three_bits():
    for rows in RELATIONS:
        assert classify(rows).facts["complexity"] == (
            "polynomial" if schaefer(rows) else "np-complete"
        )
        found, best = find(rows, "qubo"), {}
        for x in product((0, 1), repeat=3 + found.facts["auxiliaries"]):
            value = sum(w * x[u] * x[v] for (u, v), w in found.gadget.instance.terms.items())
            best[x[:3]] = min(value - found.value, best.get(x[:3], value - found.value))
        assert found.optimal and all(best[x] == 0 if x in rows else best[x] >= 1 for x in TRIPLES)


@pytest.mark.parametrize(
    ("relation", "domain", "complexity"),
    [
        (lambda a, b: a != b, 3, "np-complete"),
        (lambda a, b: (a - b) % 2, 4, "polynomial"),  # a bipartite graph
        (lambda a, b, c: (a + b + c) % 3 == 1, 3, "polynomial"),
    ],
)
def test_larger_domains(relation, domain, complexity):
    assert confirmed(classify(relation, domain=domain))["complexity"] == complexity


def test_the_smallest_graphs_agree_with_the_atlas():
    least = {}
    for graph in nx.graph_atlas_g()[2:53]:
        for ports in product(graph, repeat=2):
            for to, instance in (
                ("coloring", Coloring(graph, 3)),
                ("independent-set", IndependentSet(graph)),
            ):
                if ports[0] != ports[1] and (table := Gadget(instance, ports).table()):
                    rows = tuple(
                        row for row, value in table.items() if value == max(table.values())
                    )
                    least.setdefault((to, rows), len(graph))
    assert least["coloring", ((0, 0), (1, 1), (2, 2))] == 4
    for (to, rows), nodes in least.items():
        facts = confirmed(find(rows, to, k=3 if to == "coloring" else None))
        assert (facts["nodes"], facts["optimal"]) == (nodes, True), rows


def test_planarity_can_cost_nodes(monkeypatch):
    rows = [row for row in product(range(3), repeat=4) if row[0] != row[2] and row[1] != row[3]]
    assert find(rows, "coloring", k=3).facts["nodes"] == 4
    monkeypatch.setattr(limits, "GADGET_NODES", 6)
    found = find(rows, "coloring", k=3, planar=True)
    assert confirmed(found)["lower_bound"] > 5 and not found.optimal


def test_a_gadget_over_a_language_exists_unless_a_polymorphism_escapes():
    rng, answers = random.Random(0), set()
    for _ in range(25):
        wanted, given = rng.choice(RELATIONS[:162]), rng.sample(RELATIONS, rng.randint(1, 2))
        found = find(wanted, "csp", language=given)
        answers.add(found.answer)
        if found.answer == "yes":
            assert set(found.gadget.table()) == set(wanted)
            continue
        escape = confirmed(found)["polymorphism"]
        operation = dict(zip(product((0, 1), repeat=escape["arity"]), escape["values"]))
        assert all(closed(rows, escape["arity"], lambda *x, f=operation: f[x]) for rows in given)
        assert not closed(wanted, escape["arity"], lambda *x, f=operation: f[x])
    assert answers == {"yes", "no"}


def test_a_found_gadget_goes_into_a_proved_reduction():
    found = find(CLAUSE, "max-2-sat")
    rule = local_reduction(ThreeSat, Max2Sat, k=lambda m: found.value * m)
    rule.constraint(lambda g, a, b, c: g.gadget(found.gadget, a, b, c))
    assert check(rule, rule.prove().certificate)
    assert solve(rule(ThreeSat(1, [[1, 1, 1], [-1, -1, -1]]))).answer == "no"


@pytest.mark.parametrize(
    ("rows", "to"), [(EVEN, "max-2-sat"), (EVEN, "qubo"), ("00,11", "independent-set")]
)
def test_no_damage_raises_a_lower_bound(rows, to):
    found, rng = find(rows, to), random.Random(0)
    honest, rejected = found.certificate, 0
    for _ in range(80):
        proof = honest["proof"] | {"best": damaged_numbers(honest["proof"]["best"], rng)}
        checked = check(found.subject, honest | {"proof": proof})
        rejected += not checked
        assert Fraction(checked.facts.get("lower_bound", 0)) <= found.facts["lower_bound"]
    assert rejected > 10


def test_a_classification_does_not_carry_over():
    hard, easy = classify("001,010,100"), classify("001,010,111")
    assert not check(easy.subject, hard.certificate) and not check(hard.subject, easy.certificate)


def test_out_of_time_there_is_still_a_gadget(cli):
    done = cli(
        "find", EVEN, "--to=qubo", "--timeout=0", "-o", "g.json", "--certificate=c", "--json"
    )
    assert (done.status, done.json["optimal"], done.json["auxiliaries"]) == (3, False, 4)
    assert cli("check", "g.json", "c", "--json").json["optimal"] is False
    assert cli("verify", "g.json").status == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["find", "00,1", "--to=qubo"], "one length"),
        (["find", "0x,11", "--to=qubo"], "'0x' is no row"),
        (["find", "00,12", "--to=qubo"], "the value 2"),
        (["find", "0" * 7, "--to=max-cut"], "ports is 7"),
        (["find", "00", "--to=qubo", "--planar"], "--planar"),
        (["find", "00", "--to=coloring"], "--k"),
        (["find", "00"], "--to"),
        (["classify", "05"], "values is 6"),
    ],
)
def test_bad_relations(cli, arguments, words):
    cli(*arguments).refused(words)


def test_a_constant_with_no_proof_is_only_tested():
    def padded(factor):
        @reduction(Partition, SubsetSum)
        def build(source):
            numbers = [2 * factor * a for a in sorted(source.numbers)]
            return SubsetSum([*numbers, 3], factor * sum(source.numbers))

        return build

    constant = least_constant(padded, 3, 4)
    assert (constant.refuted_at, constant.holds_from, constant.exact) == (3, 4, False)
    assert "only tested" in constant.to_json()["note"]
    with pytest.raises(InputError, match="must return a reduction"):
        least_constant(str, 0, 1)
