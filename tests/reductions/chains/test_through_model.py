import json
from itertools import combinations, product
from pathlib import Path
from random import Random

import networkx as nx
import pytest
from brute_force import BRUTE_FORCE
from helpers import discrete_problems, random_instance, small_instances

from reductions import InputError, Rejected, extract, load, problem, reduce, save, solve
from reductions.chains import through_model
from reductions.chains.following import lacks_bound
from reductions.core.problem import bound_of
from reductions.problems import (
    IntegerProgram,
    Knapsack,
    MixedProgram,
    Representation,
    VertexCover,
)

OWN = """
import networkx as nx
from reductions import problem

@problem
class VertexCover:
    "Not the built-in one: the nodes must touch each edge exactly once."
    graph: nx.Graph
    k: int

    def model(self, m):
        chosen = m.bools(self.graph)
        for u, v in self.graph.edges:
            m.require(chosen[u] + chosen[v] == 1)
        m.minimize(sum(chosen.values()), bound=self.k)
        return chosen
"""


@problem
class Queens:
    n: int

    def model(self, m):
        column = m.ints(self.n, 0, self.n - 1)
        for slope in (-1, 0, 1):
            m.require(m.all_different(column[i] + slope * i for i in range(self.n)))
        return column


def has_solution(instance):
    values, sign = BRUTE_FORCE[instance.name](instance)
    bound = vars(instance)[bound_of(type(instance)).field] if sign else 0
    return any(sign * (value - bound) >= 0 for value in values)


def cases_of(kind):
    """Larger ones come last, for the problems whose smallest NO needs them."""
    rng = Random(0)
    yield from small_instances(kind, 1)[:2]
    for size in [2] * 5 + [3] * 30:
        yield random_instance(kind, rng, size)
    yield from reversed(small_instances(kind, 4 if "graph" in kind.__match_args__ else 1))
    for _ in range(300 if hasattr(kind, "random_case") else 0):
        yield from filter(None, [kind.random_case(rng, 4)])


@pytest.mark.parametrize("name", discrete_problems())
def test_each_step_agrees_with_brute_force_and_maps_back(name):
    by_answer = {True: [], False: []}
    for case in cases_of(discrete_problems()[name]):
        if not lacks_bound(case) and len(json.dumps(case.to_json())) < 250:
            by_answer[has_solution(case)].append(case)
        if min(map(len, by_answer.values())) >= 3:
            break
    assert all(by_answer.values())
    for answer, alike in by_answer.items():
        for case, step_name in product(alike[:3], through_model.NAMES):
            step = through_model.step_named(step_name, case)
            target = step(case)
            assert all(target.sizes()[key] <= size for key, size in step.size.items())
            if target.name == "qubo" and target.sizes()["n"] > 14:
                continue  # dense QUBOs are slow to decide
            result = solve(target)
            assert result.answer == ("yes" if answer else "no"), (case, step_name)
            assert not answer or case.is_solution(step.backward_map(case, result.witness))


def test_the_states_within_the_qubos_bound_are_exactly_the_solutions():
    rng = Random(0)
    for _ in range(25):
        rows = [([rng.randint(-3, 3) for _ in range(3)], rng.randint(-2, 1), rng.randint(0, 3))]
        rows.append(([rng.randint(-1, 1) for _ in range(3)], None, rng.randint(-1, 1)))
        source = IntegerProgram(3, rows)
        qubo = through_model.step_named("model-to-qubo", source)(source)
        bits = list({v for pair in qubo.terms for v in pair})
        states = (set(ones) for n in range(len(bits) + 1) for ones in combinations(bits, n))
        low = (
            s for s in states if sum(a for p, a in qubo.terms.items() if s >= {*p}) <= qubo.bound
        )
        choices = (set(ones) for n in range(4) for ones in combinations(range(3), n))
        expected = {frozenset(ones) for ones in choices if source.is_solution(ones)}
        assert {frozenset(state & {0, 1, 2}) for state in low} == expected


@pytest.mark.parametrize(
    ("to", "n", "answer"),
    [
        *((to, 4, "yes") for to in ("sat", "integer-program", "3-sat")),
        *((to, 3, "no") for to in ("sat", "integer-program")),
        *((to, 1, "yes") for to in ("qubo", "serm")),
    ],
)
def test_a_problem_of_ones_own(to, n, answer):
    save(reduce(Queens(n), to), "reduced.json")
    result = solve(reduced := load("reduced.json"))
    assert result.answer == answer and reduced.origin["chain"][0].startswith("model-to-")
    if answer == "yes":
        source, solution = extract(reduced, result.witness, Queens)
        assert source == Queens(n) and source.is_solution(solution)
        with pytest.raises(InputError, match="--using"):
            extract(reduced, result.witness)


def test_a_built_in_name_does_not_make_a_built_in_problem(cli):
    Path("own.py").write_text(OWN)
    save(VertexCover(nx.cycle_graph(3), 2), "triangle.json")
    save(VertexCover(nx.path_graph("abc"), 1), "path.json")
    for name, answer in (("triangle", "no"), ("path", "yes")):
        done = cli("reduce", f"{name}.json", "--using=own.py", "--to=serm", "-o", "out.json")
        assert done.status == 0, done.err
        result = solve(reduced := load("out.json"))
        assert result.answer == answer
    assert extract(reduced, result.witness, "own.py")[1] == {"b"}
    with pytest.raises(InputError, match="your own vertex-cover"):
        extract(reduced, result.witness)


def test_constraints_serve_where_there_is_no_model():
    items = [({"a", "b"}, 1), ({"a"}, -1), ({"b"}, -1)]
    assert solve(reduce(Representation(items, 1, errors=0), "sat")).answer == "no"
    reduced = reduce(source := Representation(items, 1, errors=1), "sat")
    assert source.is_solution(extract(reduced, solve(reduced).witness)[1])
    with pytest.raises(InputError, match="needs its bound"):
        reduce(Representation(items, 1), "sat")


def test_the_catalogue_goes_first_unless_it_is_far_larger():
    def chain(source, to):
        return reduce(source, to).origin["chain"]

    assert chain(Knapsack([1], [1], 1, 1), "integer-program") == ["knapsack-to-integer-program"]
    assert chain(VertexCover(nx.petersen_graph(), 6), "sat") == ["model-to-sat"]


def test_reals_are_named_as_the_obstacle():
    with pytest.raises(InputError, match=r"no chain.*its model has real variables"):
        reduce(MixedProgram({"x": ("real", 0, 1)}, [], None), "qubo")


def test_a_dense_qubo_is_refused_before_it_is_built_and_a_sparse_one_is_not():
    def program(rows):
        return MixedProgram({f"x{i}": ("integer", 0, 1) for i in range(4000)}, rows, None)

    with pytest.raises(InputError, match=r"estimated [\d,]+ bytes.*model-to-qubo"):
        reduce(program([({f"x{i}": 1 for i in range(4000)}, 7, 7)]), "qubo")
    sparse = program([({f"x{i}": 1, f"x{i + 1}": 1}, 1, 1) for i in range(200)])
    assert reduce(sparse, "qubo").sizes()["m"] == 4200


def test_a_model_with_many_requirements_goes_no_further_than_its_encoding(monkeypatch):
    monkeypatch.setattr(through_model, "MOST_REQUIREMENTS", 2)
    assert reduce(Queens(4), "sat").name == "sat"
    with pytest.raises(InputError, match="more than 2 requirements"):
        reduce(Queens(4), "serm")


def test_a_changed_origin_is_caught():
    reduced = reduce(Queens(4), "sat")
    witness = solve(reduced).witness
    reduced.origin["source"]["n"] = 3
    with pytest.raises(Rejected, match="origin"):
        extract(reduced, witness, Queens)
    reduced.origin["chain"] *= 2
    with pytest.raises(InputError, match="not a chain"):
        extract(reduced, witness, Queens)
