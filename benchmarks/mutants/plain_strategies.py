"""Hypothesis strategies as a user would first write them."""

import networkx as nx
from hypothesis import strategies as st

from reductions import problems

_NATURALS = st.integers(min_value=0)
_LISTS = st.lists(_NATURALS, max_size=8)
_WITH_K = {"clique", "coloring", "dominating-set", "independent-set", "max-cut", "vertex-cover"}


@st.composite
def _graphs(draw):
    graph = nx.empty_graph(draw(st.integers(0, 8)))
    if pairs := list(nx.non_edges(graph)):
        graph.add_edges_from(draw(st.lists(st.sampled_from(pairs))))
    return graph


@st.composite
def _formulas(draw, kind, widest):
    n = draw(st.integers(1, 6))
    literals = st.sampled_from([s * v for v in range(1, n + 1) for s in (1, -1)])
    return kind(n, draw(st.lists(st.lists(literals, max_size=widest), max_size=12)))


@st.composite
def _programs(draw):
    n = draw(st.integers(0, 6))
    bound = st.none() | st.integers()
    row = st.tuples(st.lists(st.integers(), min_size=n, max_size=n), bound, bound)
    return problems.IntegerProgram(n, draw(st.lists(row, max_size=4)))


def strategy(kind):
    """None for a problem that has none here."""
    if kind.name in _WITH_K:
        return st.builds(kind, _graphs(), st.integers(0, 9))
    return {
        "sat": _formulas(kind, 6),
        "3-sat": _formulas(kind, 3),
        "partition": st.builds(kind, _LISTS),
        "subset-sum": st.builds(kind, _LISTS, _NATURALS),
        "integer-program": _programs(),
        "hamiltonian-cycle": st.builds(kind, _graphs()),
    }.get(kind.name)
