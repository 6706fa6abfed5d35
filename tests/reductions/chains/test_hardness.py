"""Which chains would show hardness if their steps held. Nothing is verified here."""

from random import Random

import networkx as nx
import pytest
import sympy

from reductions import chain, local_reduction, problem, reduction
from reductions.builtin import all_reductions
from reductions.chains.hardness import ChainsFromSat, hardness_line
from reductions.problems import Clique, Partition, Sat, SubsetSum, ThreeSat, VertexCover

n, m, k, bits = sympy.symbols("n m k bits")


def through(step, steps=None):
    """The names of the chain's steps, or else the obstacle."""
    chains = ChainsFromSat(all_reductions().values() if steps is None else steps, [step])
    found = chains.best()
    return chains.obstacle if found is None else [each.name for each in found]


def halve(**declared):
    return reduction(Partition, SubsetSum, name="mine", **declared)(
        lambda source: SubsetSum([2 * a for a in source.numbers], sum(source.numbers))
    )


def test_a_built_in_reduction_whose_source_is_reached_ends_a_chain():
    steps = all_reductions().values()
    reached = nx.descendants(nx.DiGraph((s.source, s.target) for s in steps), Sat) | {Sat}
    for step in Random(0).sample(list(steps), 25):
        found = through(step)
        assert found[-1] == step.name if step.source in reached else found is None, found


@pytest.mark.parametrize(
    "size",
    [
        {"n": n, "bits": bits + 1},
        {"n": sympy.binomial(n, 2) + 9, "bits": sympy.Max(bits, n) * sympy.log(n + 9)},
        lambda n, bits: {"n": n**3, "bits": bits / 2 + bits},
    ],
)
def test_polynomial_bounds(size):
    assert through(halve(size=size))[-2:] == ["subset-sum-to-partition", "mine"]


@pytest.mark.parametrize(
    ("size", "why"),
    [
        (None, "no size bound"),
        ({"n": n}, "no bound on bits"),
        ({"n": 2**bits, "bits": bits + 1}, "no bound on n"),
        ({"n": n**n, "bits": bits + 1}, "no bound on n"),
        ({"n": sympy.factorial(n), "bits": bits + 1}, "no bound on n"),
        ({"n": sympy.binomial(2 * n, n), "bits": bits + 1}, "no bound on n"),
        ({"n": sympy.oo, "bits": bits + 1}, "no bound on n"),
        (lambda n, bits: {"n": n if n < 99 else 2**n, "bits": bits + 1}, "no size bound"),
    ],
)
def test_other_bounds_show_nothing(size, why):
    assert why in through(halve(size=size))


def test_a_bound_in_k_counts_only_if_the_chain_keeps_k_small():
    def start(**size):
        made = reduction(Sat, Clique, name="start", size={"n": n, **size})
        return made(lambda _: Clique(nx.Graph(), 1))

    padded = reduction(Clique, Clique, name="padded", size=n + k)(lambda source: source)
    assert through(padded, [start(k=m)]) == ["start", "padded"]
    assert "padded has no size bound" in through(padded, [start()])
    assert "padded has no size bound" in through(padded, [start(k=2**m)])


def test_a_precondition_must_be_shown_to_hold():
    restricted = halve(size={"n": n, "bits": bits + 1}, precondition=lambda s: len(s.numbers) < 5)
    assert "takes only some instances of partition" in through(restricted)
    narrow = local_reduction(ThreeSat, ThreeSat, name="narrow")
    narrow.constraint(lambda g, a, b: g.clause(a, b))
    assert "takes only some instances of 3-sat" in through(narrow)


def test_a_chain_without_a_bound_has_that_of_its_steps():
    back = all_reductions()["subset-sum-to-partition"]
    assert through(chain(halve(size={"n": n, "bits": bits + 1}), back, name="both"))[-1] == "both"
    assert "no size bound" in through(chain(halve(), back, name="both"))


def test_a_target_without_its_bound_shows_nothing():
    step = reduction(VertexCover, Clique, size=n, optimum=lambda *_: 0)(
        lambda _: Clique(nx.Graph())
    )
    assert "leaves out the bound" in through(step)


def test_the_line_for_verify():
    assert "→ partition → subset-sum, if" in hardness_line(halve(size={"n": n, "bits": bits + 1}))
    assert hardness_line(halve(size=n)).startswith("not shown: mine has no bound on bits")


def test_a_namesake_or_a_special_case_is_not_reached():
    @problem
    class VertexCover(globals()["VertexCover"]):
        pass

    assert through(reduction(VertexCover, Clique, size=n)(lambda s: Clique(s.graph, 1))) is None


def test_a_chain_hides_a_precondition_only_if_it_is_proved_to_meet_it():
    size = {"n": n, "bits": bits}
    same = reduction(Sat, Sat, name="same", size={"n": n, "m": m})(lambda source: source)
    few = reduction(
        Sat, Partition, size=size | {"bits": 2}, precondition=lambda s: s.variables < 999
    )
    both = chain(same, few(lambda _: Partition([])), name="both")
    assert "and both is proved" in hardness_line(both)
    chains = ChainsFromSat([], [both])
    assert chains.best() == [both]
    chains.has_no_proof(both)
    assert chains.best() is None and "a step inside both" in chains.obstacle


@problem
class Labelled:
    graph: nx.Graph
    numbers: list[int]
    k: int

    def model(self, m):
        return m.bools(self.graph)


@pytest.mark.parametrize(
    ("edge", "numbers", "bound", "why"),
    [
        ((0, 1), [1, 2], 1, None),
        ((0, 1), [1, -2], 1, "a negative number in numbers"),
        ((0, 1), [1, 2], -1, "a negative k"),
        ((0, 1), [1, 2, 3], 1, "lists of other lengths"),
        ((0, 0), [1], 1, "a loop in graph"),
        ((0, 1, {"weight": 2}), [1, 2], 1, "weights or labels in graph"),
    ],
)
def test_a_step_must_be_tested_on_what_the_one_before_makes(edge, numbers, bound, why):
    @reduction(Sat, Labelled, size={"n": 9, "bits": 9})
    def start(source):
        if len(source.clauses) < 2:
            return Labelled(nx.Graph(), [], 0)
        return Labelled(nx.Graph([edge]), numbers, bound)

    def onward(**declared):
        step = reduction(Labelled, Clique, name="onward", size=n, **declared)
        return through(step(lambda _: Clique(nx.Graph(), 0)), [start])

    assert why in onward() if why else onward() == ["start", "onward"]
    assert onward(cases=lambda rng, size: None) == ["start", "onward"]


def test_nodes_do_not_bound_the_sets_beside_a_graph():
    @problem
    class Groups:
        graph: nx.Graph
        sets: list[set[int]]

        def model(self, m):
            return m.bools(self.graph)

    step = reduction(Sat, Groups, size=n)(lambda _: Groups(nx.Graph(), []))
    assert "no bound on m" in through(step)
