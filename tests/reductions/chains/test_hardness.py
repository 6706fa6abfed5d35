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
