"""A user's problem that is stated twice, or by `is_solution` alone."""

from itertools import combinations
from pathlib import Path

import networkx as nx
import pytest
from helpers import decided

from reductions import (
    Constraints,
    InputError,
    check,
    export,
    problem,
    reduction,
    save,
    solve,
    verify,
)
from reductions.problems import ExactCover, VertexCover


def subsets(members):
    return (set(c) for n in range(len(members) + 1) for c in combinations(members, n))


@problem
class Tally:
    marks: list[int]
    wanted: int
    slack: int = 0  # by which the constraints are wrong

    def is_solution(self, chosen):
        return sum(mark in chosen for mark in self.marks) == self.wanted

    def candidates(self):
        return subsets(range(1, max(self.marks) + 1))

    def constraints(self):
        bits = Constraints(max(self.marks))
        bits.row(self.marks, self.wanted + self.slack, self.wanted + self.slack)
        return bits


def test_a_row_counts_a_variable_each_time():
    assert decided(Tally([1, 1, 2], 3)).witness == {1, 2}
    assert decided(Tally([1, 1], 1)).answer == "no"


@pytest.mark.parametrize("instance", [Tally([1, 2], 2, slack=1), Tally([1, 2], 3, slack=-1)])
def test_constraints_that_disagree_with_the_definition_are_bad_input(instance):
    with pytest.raises(InputError, match="disagree"):
        solve(instance)


def test_check_says_when_a_no_rests_on_the_users_encoding():
    small, large = Tally([1, 1], 1), Tally([20, 20], 1)
    assert "rests_on" not in check(small, solve(small).certificate).facts
    assert "own constraints" in check(large, solve(large).certificate).facts["rests_on"]


class NearlyCover(VertexCover):
    def is_solution(self, chosen):
        return len(chosen) <= self.k and sum(not chosen & set(e) for e in self.graph.edges) <= 1


def test_a_subclass_with_its_own_test_does_not_inherit_the_model():
    triangle = nx.complete_graph(3)
    assert decided(NearlyCover(triangle, 1)).answer == "yes"
    parents = solve(VertexCover(triangle, 1)).certificate | {"problem": "nearly-cover"}
    assert not check(NearlyCover(triangle, 1), parents)
    with pytest.raises(InputError, match="no form"):
        export(NearlyCover(triangle, 1), "nearly.cnf")


def test_a_solution_map_exposes_candidates_that_miss_a_solution():
    @problem
    class Short:
        graph: nx.Graph
        k: int

        def is_solution(self, chosen):
            return VertexCover(self.graph, self.k).is_solution(chosen)

        def candidates(self):
            return (chosen for chosen in subsets(self.graph) if len(chosen) < self.k)

    same = reduction(VertexCover, Short)(lambda source: Short(source.graph, source.k))
    same.forward(lambda source, chosen: chosen)
    with pytest.raises(InputError, match="`candidates` misses the solution"):
        verify(same)


def test_a_crash_in_a_definition_is_no_counterexample():
    @problem
    class Brittle:
        k: int

        def model(self, m):
            return m.bools(1)[self.k]

    with pytest.raises(
        InputError, match=r"test_own_problems.py, line \d+.*KeyError.*source instance"
    ):
        verify(reduction(VertexCover, Brittle)(lambda source: Brittle(1)))


def test_a_proof_about_frozensets_holds_under_any_hash_seed(spawn):
    edges = [frozenset(pair) for pair in combinations("abcde", 2)]
    stars = [[edge for edge in edges if v in edge] for v in "abcde"]
    save(ExactCover(edges, stars), "sets.json")
    for seed, command in enumerate(["solve sets.json --certificate c", *["check sets.json c"] * 2]):
        process = spawn(*command.split(), env={"PYTHONHASHSEED": str(seed)})
        assert "answer: no" in process.communicate()[0]


def test_the_bound_can_be_left_out_on_the_command_line(cli):
    Path("c5.col").write_text("p edge 5 5\n" + "".join(f"e {v} {v % 5 + 1}\n" for v in range(1, 6)))
    reading = ["c5.col", "--problem", "coloring"]
    assert cli("solve", *reading, "--certificate", "c", "--json").json["optimum"] == 3
    assert cli("check", *reading, "c", "--json").json == {
        "valid": True,
        "answer": "yes",
        "optimum": 3,
    }
    assert cli("solve", *reading, "--k", "3", "--count", "--json").json["count"] == 30
    cli("reduce", *reading, "--to", "serm", "-o", "out.json").refused("needs its k")


def test_a_time_out_keeps_the_best_solution_and_bound():
    from exact.budget import Budget
    from reductions.problems import MaxCut

    instance = MaxCut(nx.gnp_random_graph(40, 0.5, seed=1))
    with Budget(work=20_000):
        result = solve(instance)
    assert (result.answer, result.optimum) == ("unknown", None)
    assert nx.cut_size(instance.graph, result.witness) == result.best < result.bound
    assert check(instance, result.certificate).facts["bound"] == result.bound
