from itertools import combinations
from pathlib import Path

import networkx as nx
import pytest
from helpers import ROOT

from reductions import InputError, assert_reduction, check, problem, reduction, solve, verify
from reductions.formats.instances import from_json
from reductions.problems import Clique, Constraints, Partition, SubsetSum

PUBLISHED, PLANTED = (ROOT / "tests" / "faulty" / name for name in ("published.py", "planted.py"))
EXAMPLES = ROOT / "examples"


def size_of(instance):
    if "numbers" in instance:
        assert max(instance["numbers"]) <= 100
        return len(instance["numbers"])
    return len(instance["graph"].get("graph", instance["graph"])["nodes"])


@pytest.mark.parametrize(
    ("target", "failures", "most"),
    [
        (f"{PUBLISHED}::pinned_task", ["no-to-yes"], 1),
        (EXAMPLES / "integer_knapsack.py", ["no-to-yes"], 1),
        (f"{PUBLISHED}::incidence", ["no-to-yes"], 4),
        (EXAMPLES / "three_forests.py", ["no-to-yes"], 4),
        (f"{PUBLISHED}::adjacency", ["yes-to-no"], 2),
        (f"{PUBLISHED}::line_complement", ["no-to-yes"], 2),
        (f"{PUBLISHED}::parallel_edges", ["no-to-yes"], 3),
        (EXAMPLES / "fixed_epsilon.py", ["no-to-yes"], 3),
    ],
)
def test_real_faults_are_caught_and_shrunk(target, failures, most):
    (verdict,) = verify(target)
    assert (verdict.verdict, verdict.evidence) == ("refuted", ["counterexample"])
    assert verdict.failure in failures
    assert size_of(verdict.counterexample) <= most


@pytest.mark.parametrize(
    ("name", "failure"),
    [
        ("backward_trusts_the_first_solution", "backward"),
        ("forward_drops_an_index", "forward"),
        ("crashes_on_an_unused_variable", "crash"),
        ("loses_isolated_nodes", "yes-to-no"),
        ("understates_its_size", "size"),
        ("names_clash", "yes-to-no"),
        ("unseeded", "nondeterministic"),
        ("hash_ordered", "nondeterministic"),
        ("returns_the_wrong_type", "malformed"),
        ("makes_a_negative_number", "malformed"),
        ("rounds_through_a_double", "yes-to-no"),
    ],
)
def test_each_kind_of_failure_has_its_name(name, failure):
    (verdict,) = verify(f"{PLANTED}::{name}")
    assert (verdict.verdict, verdict.failure) == ("refuted", failure)


def test_a_finding_is_saved_with_certificates_and_replays(cli):
    file = EXAMPLES / "integer_knapsack.py"
    done = cli("verify", file, "--json")
    (result,) = done.json["results"]
    folder = Path(result["saved"])
    assert done.status == 1
    assert cli("check", folder / "source.json", folder / "source.cert.json").status == 0
    target = cli("check", folder / "target.json", folder / "target.cert.json", "--using", file)
    assert (target.status, "answer: yes" in target.out) == (0, True)
    assert cli(*result["command"].split()[1:]).status == 1


def test_a_correct_reduction_holds_with_both_answers_seen():
    (verdict,) = verify(EXAMPLES / "halve.py")
    assert (verdict.verdict, verdict.evidence) == ("holds", ["proved", "exhaustive", "sampled"])
    assert min(verdict.seen["yes"], verdict.seen["no"]) > 10


def test_one_kind_of_answer_is_unknown():
    @reduction(Partition, SubsetSum, precondition=lambda source: sum(source.numbers) % 2)
    def always_no(source):
        return SubsetSum([], len(str(source.numbers)))  # which no proof follows

    (verdict,) = verify(always_no)
    assert (verdict.verdict, verdict.seen["yes"]) == ("unknown", 0)
    with pytest.raises(AssertionError, match="unknown"):
        assert_reduction(always_no)


def test_the_pytest_helper_shows_the_counterexample():
    @reduction(Partition, SubsetSum)
    def rounds_down(source):
        return SubsetSum(source.numbers, sum(source.numbers) // 2)

    with pytest.raises(AssertionError, match=r'(?s)no-to-yes.*"numbers": \[1\]'):
        assert_reduction(rounds_down)


def test_changing_the_input_or_needing_numbered_nodes_is_no_fault():
    @reduction(Clique, Clique)
    def apex(source):
        fresh = max(source.graph, default=0) + 1
        nx.add_star(source.graph, [fresh, *source.graph])
        return Clique(source.graph, source.k + 1)

    assert assert_reduction(apex).notes[:1] == ["it needs names that are numbers"]


def test_prints_stay_out_of_json(cli):
    text = (EXAMPLES / "integer_knapsack.py").read_text()
    Path("loud.py").write_text(
        text.replace("    return Int", "    print(1)\n    return Int") + "print(2)"
    )
    assert cli("verify", "loud.py", "--json").json["results"][0]["verdict"] == "refuted"


def test_a_new_problem_with_constraints_gets_a_sat_proof():
    @problem
    class Domination:
        graph: nx.Graph
        k: int

        def is_solution(self, nodes):
            return len(nodes) <= self.k and nx.is_dominating_set(self.graph, nodes)

        def constraints(self):
            bits = Constraints(len(self.graph))
            for v in self.graph:
                bits.clause(u + 1 for u in (v, *self.graph[v]))
            bits.row(range(1, len(self.graph) + 1), high=self.k)
            return bits

        def decode(self, true):
            return {v - 1 for v in true}

    for k, answer in ((2, "no"), (3, "yes")):
        result = solve(instance := Domination(nx.petersen_graph(), k))
        assert (result.answer, result.route) == (answer, "sat")
        assert check(instance, result.certificate)


def test_a_counterexample_is_an_instance_file():
    (verdict,) = verify(f"{PLANTED}::loses_isolated_nodes")
    assert check(from_json(verdict.counterexample), verdict.certificate["source"])


def test_bad_targets_are_refused(cli):
    Path("empty.py").write_text("x = 1\n")
    Path("broken.py").write_text("x = 1\n1 / 0\n")
    cli("verify", "thm1").refused("thm1")
    cli("verify", "empty.py").refused("empty.py", "@reduction")
    cli("verify", "broken.py").refused("line 2", "ZeroDivisionError")


def test_a_problem_that_lacks_a_method_is_bad_input():
    @problem
    class Misspelt:
        def is_solution(self, solution):
            return True

        def candidate(self):
            return [0]

    with pytest.raises(InputError, match="candidates"):
        reduction(Partition, Misspelt)


def test_a_users_files_do_not_shadow_ours():
    for name in ("exact", "reductions"):
        Path(f"{name}.py").write_text("raise SystemExit(1)")
    (verdict,) = verify(f"{PLANTED}::hash_ordered")
    assert verdict.failure == "nondeterministic"


def test_fields_named_like_a_graphs_are_no_fault():
    @problem
    class Listed:
        nodes: int
        edges: list
        k: int

        def candidates(self):
            return combinations(range(self.nodes), self.k)

        def is_solution(self, chosen):
            return set(combinations(chosen, 2)) <= set(self.edges)

    @reduction(Clique, Listed)
    def numbered(source):
        graph = nx.convert_node_labels_to_integers(source.graph)
        return Listed(len(graph), list(graph.edges), source.k)

    assert_reduction(numbered)


def test_a_source_without_cases_is_unknown_and_says_why():
    @problem
    class Bare:
        def is_solution(self, solution):
            return True

        def candidates(self):
            return [0]

    (verdict,) = verify(reduction(Bare, Bare)(lambda source: source))
    assert verdict.verdict == "unknown" and "small_cases" in verdict.notes[0]
