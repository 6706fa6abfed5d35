import random
from itertools import islice

import networkx as nx
import pytest
from helpers import modelled_problems, small_instances

from reductions import problem
from reductions.cases.mutations import mutated
from reductions.cases.random_cases import disguised, random_case
from reductions.cases.shrinking import complexity, simpler_cases
from reductions.cases.space import space_of
from reductions.problems import HamiltonianCycle, Partition, Sat, SubsetSum, VertexCover


@problem
class Arcs:
    graph: nx.DiGraph


@problem
class Jobs:
    jobs: list[tuple[int, int]]
    machines: int


@problem
class NodeWeights:
    graph: nx.Graph
    weights: list[int]

    def __post_init__(self):
        assert len(self.weights) == len(self.graph)


@problem
class Triples:
    n: int
    triples: list[tuple[int, int, int]]


KINDS = [*filter(space_of, modelled_problems().values()), Arcs, Jobs, NodeWeights, Triples]


# Their own rules reject some of their shapes' cases.
RESTRICTED = ("exact-3-sat", "bounded-3-sat", "planar-3-coloring", "subcubic-vertex-cover")


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind.name not in RESTRICTED])
def test_every_case_made_is_an_instance(kind):
    space, rng = space_of(kind), random.Random(0)
    for _ in range(40):
        case = random_case(space, rng, rng.randint(2, 6), [7, 100])
        for _ in range(8):
            case = mutated(space, case, rng, [7, 100])
            assert space.instance(case) is not None, case
        assert space.instance(disguised(space, case, rng)) is not None
        assert space.case_of(space.instance(case)) is not None
        for smaller in islice(simpler_cases(space, case), 30):
            assert space.instance(smaller) is not None and complexity(smaller) < complexity(case)


@pytest.mark.parametrize("kind", KINDS)
def test_each_size_holds_the_last(kind):
    space = space_of(kind)
    assert set(space.up_to(1)) <= set(space.up_to(2))


def test_only_mixed_programs_have_no_cases():
    without = [kind for kind in modelled_problems().values() if space_of(kind) is None]
    assert [kind.name for kind in without if not hasattr(kind, "random_case")] == ["mixed-program"]


def test_the_numbers_of_graphs_are_the_known_ones():
    assert len(small_instances(HamiltonianCycle, 6)) == 1 + 1 + 2 + 4 + 11 + 34 + 156
    assert len(small_instances(Arcs, 4)) == 1 + 1 + 3 + 16 + 218


def test_degenerate_instances_are_included():
    assert Partition([]) in small_instances(Partition, 1)
    assert SubsetSum([0], 1) in small_instances(SubsetSum, 1)
    for formula in (Sat(0, []), Sat(0, [[]]), Sat(2, [[1, 1]]), Sat(1, [[1, -1]])):
        assert formula in small_instances(Sat, 3)
    bounds = {(len(p.graph), p.k) for p in small_instances(VertexCover, 2)}
    assert bounds == {(n, k) for n in range(3) for k in range(n + 2)}
