"""Claims about gadgets and parts that are easily misread."""

import networkx as nx
import pytest

from exact.budget import Undecided
from reductions import Gadget, InputError, local_reduction, problem, solve
from reductions.problems import Coloring, HamiltonianCycle, Nae3Sat, ThreeSat


@pytest.mark.parametrize("kind", [ThreeSat, Nae3Sat])
def test_a_clause_is_one_node_of_the_drawing(kind):
    for clauses, answer in (([[1, 2, 3]], "yes"), ([[1, 2, 3], [1, 2, -3]], "no")):
        assert solve(Gadget(kind(3, clauses), [1, 2, 3], planar=True)).answer == answer


def test_a_row_that_no_paths_could_give_is_refused():
    path = HamiltonianCycle(nx.path_graph(3))
    assert solve(Gadget(path, [0, 2], implements=[(2, 0)])).answer == "yes"
    with pytest.raises(InputError, match="not a row"):
        Gadget(path, [0, 2], implements=[(2, 0), (2, None)])


@problem
class Stretch:
    graph: nx.Graph
    low: int
    k: int

    def model(self, m):
        x = m.ints(self.graph, self.low, self.low + 1)
        m.minimize(sum(abs(x[u] - x[v]) for u, v in self.graph.edges), bound=self.k)
        return x


def path(nodes, low=0, **claims):
    return Gadget(Stretch(nx.path_graph(nodes), low, 5), [0, nodes - 1], **claims)


def test_a_sum_of_greatest_values_is_a_sum():
    assert path(3).table() == {(0, 0): 0, (0, 1): 1, (1, 0): 1, (1, 1): 0}
    assert solve(path(3, implements=lambda a, b: True)).answer == "no"


def test_only_like_tables_are_compared():
    assert solve(path(4, replaces=path(3))).answer == "yes"
    for other in (path(3, low=1), path(2)):
        with pytest.raises(InputError, match="replaces only"):
            path(4, replaces=other)


def test_a_variable_with_the_weight_0_is_still_read():
    @problem
    class Weighted:
        weights: list[int]

        def model(self, m):
            x = m.bools(len(self.weights))
            m.require(m.max(w * x[i] for i, w in enumerate(self.weights)) >= 1)
            return x

    assert Gadget(Weighted([0, 1]), [1]).table() == {(1,): 0}


def test_colours_that_are_no_formula_or_no_number():
    rule = local_reduction(Coloring, Coloring, k=lambda k: {2: 3}[k])
    assert rule(Coloring(nx.path_graph(2), 2)).k == 3
    with pytest.raises(Undecided, match="not a linear function"):
        rule.prove()
    with pytest.raises(InputError, match="source_k"):
        local_reduction(Coloring, Coloring, k=3, source_k="three")
