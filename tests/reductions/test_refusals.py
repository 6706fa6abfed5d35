"""Mistakes that a newcomer makes, each refused with its cause."""

from pathlib import Path

import networkx as nx
import pytest

from reductions import InputError, check, local_reduction, save
from reductions.builtin import all_reductions
from reductions.problems import Clique, DominatingSet, VertexCover


@pytest.mark.parametrize("ending", ["col", "clq", "g6", "hcp", "rudy"])
def test_json_is_not_saved_under_a_graph_formats_ending(ending):
    with pytest.raises(InputError, match="this would be JSON"):
        save(Clique(nx.path_graph(2), 2), f"graph.{ending}")
    assert not Path(f"graph.{ending}").exists()


def test_a_list_of_fresh_nodes_is_no_node():
    rule = local_reduction(VertexCover, DominatingSet, k=lambda k: k)
    with pytest.raises(InputError, match="a list is no node"):
        rule.constraint(lambda g, u, v: g.edge(u, g.fresh(1)))
        rule(VertexCover(nx.path_graph(2), 1))


def test_another_reductions_proof_is_rejected():
    proof = all_reductions()["3-sat-to-max-2-sat"].prove().certificate
    checked = check(all_reductions()["3-sat-to-qubo"], proof)
    assert not checked and "its order is for other variables" in checked.reason
